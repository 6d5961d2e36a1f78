#include "engine/jobs/saved_workflows.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/os/file.h"
#include "engine/base/os/folders.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/blocks/flow/inner_workflow.h"
#include "engine/blocks/templates.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

constexpr size_t maxNameBytes = 200;

bool isForbidden(char character) {
    return character == '/' || static_cast<unsigned char>(character) < ' ';
}

fs::path fileOf(const fs::path& dataFolder, const std::string& name) {
    if (name.empty() || std::ranges::any_of(name, isForbidden))
        throw Refusal(fmt::format("'{}' cannot name a Workflow. Choose a name without a slash.", name));
    return dataFolder / "workflows" / (name + ".json");
}

std::string contentsOf(const fs::path& file) try { return readTextFile(file); } catch (const InputError&) {
    return {};
}

/// As in Roboflow's addresses: "Find Cars (v2)" gives "find-cars-v2".
std::string slugOf(std::string_view name) {
    std::string slug;
    for (const char letter : toLowerAscii(name)) {
        const bool isKept = (letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') ||
                            static_cast<unsigned char>(letter) > 127;
        if (isKept || (!slug.empty() && !slug.ends_with('-'))) slug += isKept ? letter : '-';
    }
    if (slug.ends_with('-')) slug.pop_back();
    return slug;
}

bool answersTo(const SavedWorkflow& saved, const std::string& id) try {
    if (slugOf(saved.name) == id) return true;
    const Value document = parseJson(saved.definition);
    const Value* inner = document.find("workflow");
    const Value& wrapper = inner ? *inner : document;
    return textMember(wrapper, "url") == id || textMember(wrapper, "id") == id;
} catch (const InputError&) {
    return false;
}

std::optional<std::string> definitionWithId(const std::vector<SavedWorkflow>& saved, const std::string& id) {
    if (const auto named = std::ranges::find(saved, id, &SavedWorkflow::name); named != saved.end())
        return named->definition;
    std::optional<std::string> definition;
    std::vector<std::string> names;
    for (const SavedWorkflow& each : saved) {
        if (!answersTo(each, id)) continue;
        definition = each.definition;
        names.push_back(each.name);
    }
    if (names.size() <= 1) return definition;
    throw StepError(
        fmt::format("the saved Workflows '{}' have the same id. Rename the one that you mean to '{}'.",
                    fmt::join(names, "' and '"), id));
}

}  // namespace

std::vector<SavedWorkflow> savedWorkflows(const fs::path& dataFolder) {
    std::vector<SavedWorkflow> saved;
    std::error_code absent;
    for (const fs::directory_entry& entry : fs::directory_iterator(dataFolder / "workflows", absent))
        if (entry.path().extension() == ".json" && entry.is_regular_file(absent))
            saved.push_back({entry.path().stem().string(), contentsOf(entry.path())});
    std::ranges::sort(saved, {}, [](const SavedWorkflow& each) { return toLowerAscii(each.name); });
    return saved;
}

bool embedSavedWorkflows(WorkflowDraft& draft, const fs::path& dataFolder) {
    std::optional<std::vector<SavedWorkflow>> saved;
    return blocks::embedInnerWorkflows(draft, [&](const std::string& id) {
        if (!saved) saved = savedWorkflows(dataFolder);
        return definitionWithId(*saved, id);
    });
}

bool isValidWorkflowName(std::string_view name) {
    return !name.empty() && name.size() <= maxNameBytes && name == trimmed(name) && !name.starts_with('.') &&
           std::ranges::none_of(name, isForbidden) && !blocks::findTemplate(name);
}

std::string freeWorkflowName(std::string_view wanted, const std::vector<std::string>& taken) {
    std::string stem;
    constexpr size_t roomForNumber = 16;
    while (!wanted.empty() && stem.size() < maxNameBytes - roomForNumber) {
        const size_t length = utf8CharacterLength(wanted);
        const bool isDropped = length == 0 || (stem.empty() && (wanted[0] == '.' || wanted[0] == ' '));
        if (!isDropped) stem += isForbidden(wanted[0]) ? "-" : wanted.substr(0, length);
        wanted.remove_prefix(std::max<size_t>(length, 1));
    }
    stem = stem.empty() ? "Workflow" : std::string(trimmed(stem));
    std::string name = stem;
    for (int number = 2; !isValidWorkflowName(name) || std::ranges::count(taken, name) > 0; ++number)
        name = fmt::format("{} {}", stem, number);
    return name;
}

void saveWorkflow(const fs::path& dataFolder, const std::string& name, std::string_view definition,
                  bool replaces) {
    const fs::path file = fileOf(dataFolder, name);
    const bool exists = pathExists(file);
    if (exists && !replaces)
        throw Refusal(fmt::format("There is a Workflow named '{}' already. Choose another name.", name));
    if (!exists && !isValidWorkflowName(name))
        throw Refusal(fmt::format(
            "'{}' cannot name a Workflow. Choose a short name that no template has, without a dot in front.",
            name));
    createPrivateFolder(file.parent_path());
    replaceFile(file, definition);
}

void deleteWorkflow(const fs::path& dataFolder, const std::string& name) {
    std::error_code error;
    const fs::path file = fileOf(dataFolder, name);
    fs::remove(file, error);
    if (error)
        throw Refusal(fmt::format("Cannot delete {}: {}. Check the folder's permissions.", file.string(),
                                  error.message()));
}

}  // namespace framemill::jobs

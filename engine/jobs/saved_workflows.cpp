#include "engine/jobs/saved_workflows.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/os/file.h"
#include "engine/base/os/folders.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/blocks/templates.h"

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

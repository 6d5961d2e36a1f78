#include "engine/workflow/definition.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"
#include "engine/workflow/selector.h"

namespace framemill::inline workflow {
namespace {

using Place = Problem::Place;

constexpr size_t longestName = 1000;
constexpr size_t mostSelectors = 20'000;

/// The member that leads to the definition; null if there is none.
const char* wrappedKeyOf(const Value& wrapper) {
    for (const char* key : {"workflow", "config", "lastVersionConfig", "specification"})
        if (const Value* inner = wrapper.find(key); inner && !inner->isNull()) return key;
    return nullptr;
}

/// `version` is the oldest execution engine that the definition accepts. We follow 1.17.0.
bool isSupportedVersion(const std::string& version) {
    std::vector<double> numbers;
    for (const std::string& part : split(version, '.')) numbers.push_back(parseNumber(part).value_or(-1));
    if (numbers.size() > 3 || std::ranges::any_of(numbers, [](double number) { return !(number >= 0); }))
        return false;
    numbers.resize(3);
    return numbers[0] == 1 && numbers <= std::vector<double>{1, 17, 0};
}

void checkVersion(const Value& bare, std::vector<Problem>& problems) {
    const Value* version = bare.find("version");
    if (!version)
        problems.push_back({Place::Document, "", "version", "it is missing. Add \"version\": \"1.0\"."});
    else if (!version->is(Value::Type::String) || !isSupportedVersion(version->asString()))
        problems.push_back(
            {Place::Document, "", "version",
             fmt::format("expected text from \"1.0\" to \"1.17.0\", but got {}.", version->describe())});
}

size_t countSelectors(const Value& value) {
    size_t count = looksLikeSelector(value) ? 1 : 0;
    if (value.is(Value::Type::List))
        for (const Value& element : value.asList()) count += countSelectors(element);
    if (value.is(Value::Type::Object))
        for (const auto& member : value.asObject()) count += countSelectors(member.second);
    return count;
}

std::vector<Definition::Entry> readEntries(const Value& bare, const char* key, Place place,
                                           std::vector<Problem>& problems) {
    const Value* list = bare.find(key);
    if (!list || !list->is(Value::Type::List) || list->asList().size() > Definition::maxEntries) {
        const std::string found = list ? "" : " It is missing.";
        problems.push_back(
            {Place::Document, "", key,
             fmt::format("expected a list of up to {} entries.{}", Definition::maxEntries, found)});
        return {};
    }
    if (countSelectors(*list) > mostSelectors) {
        problems.push_back(
            {Place::Document, "", key,
             fmt::format("they hold more than {} selectors. Split the Workflow.", mostSelectors)});
        return {};
    }
    std::vector<Definition::Entry> entries;
    int position = 0;
    for (const Value& fields : list->asList()) {
        Definition::Entry entry{textMember(fields, "name"), textMember(fields, "type"), fields};
        ++position;
        if (entry.name.empty() || entry.name.size() > longestName)
            problems.push_back(
                {Place::Document, "", key,
                 fmt::format("entry {} needs a 'name', as text of up to {} bytes.", position, longestName)});
        else if (std::ranges::find(entries, entry.name, &Definition::Entry::name) != entries.end())
            problems.push_back(
                {place, entry.name, "name", fmt::format("two {} have this name. Rename one.", key)});
        else
            entries.push_back(std::move(entry));
    }
    return entries;
}

}  // namespace

Value unwrapDefinition(const Value& document) {
    Value value = document;
    try {
        for (size_t depth = 0; depth < maxJsonDepth && !value.find("steps"); ++depth) {
            if (value.is(Value::Type::String))
                value = parseJson(value.asString());
            else if (const char* key = wrappedKeyOf(value))
                value = Value(*value.find(key));
            else
                break;
        }
    } catch (const InputError& error) {
        throw DefinitionError({{.message = fmt::format("the text that should hold it is {}", error.what())}});
    }
    if (value.find("steps")) return value;
    throw DefinitionError(
        {{.field = "steps",
          .message = "it is missing, so this is no Workflow. In Roboflow's editor, open the "
                     "Workflow's JSON and save all of it to a file."}});
}

Value rewrapDefinition(const Value& document, const Value& bare) {
    if (document.is(Value::Type::String))
        return toJson(rewrapDefinition(parseJson(document.asString()), bare));
    if (document.find("steps")) return bare;
    const char* key = wrappedKeyOf(document);
    return withMember(document, key, rewrapDefinition(*document.find(key), bare));
}

Definition readDefinition(const Value& bare, std::vector<Problem>& problems) {
    checkVersion(bare, problems);
    return {readEntries(bare, "inputs", Place::Input, problems),
            readEntries(bare, "steps", Place::Step, problems),
            readEntries(bare, "outputs", Place::Output, problems)};
}

}  // namespace framemill::inline workflow

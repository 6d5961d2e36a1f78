#include "engine/workflow/editing/workflow_draft.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/workflow/compiler.h"
#include "engine/workflow/custom_code.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

using Place = Problem::Place;

const char* listKeyOf(Place place) {
    return std::array{"", "inputs", "steps", "outputs"}.at(size_t(place));
}

bool isNameCharacter(char character) {
    return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z') ||
           (character >= '0' && character <= '9') || character == '_' || character == '-';
}

std::optional<Value::List> replacementsOf(const Value& value, const WorkflowDraft::Rewrite& rewrite) {
    const std::optional<Selector> selector = selectorIn(value);
    return selector ? rewrite(*selector) : Value::List(1, value);
}

std::optional<Value> replacementOf(const Value& value, const WorkflowDraft::Rewrite& rewrite) {
    const std::optional<Value::List> replacements = replacementsOf(value, rewrite);
    if (!replacements) return std::nullopt;
    if (replacements->size() == 1) return replacements->front();
    throw StepError(
        fmt::format("{} must name one step here, but names an inner Workflow that starts with {} steps. Put "
                    "a Continue If before it.",
                    value.asString(), replacements->size()));
}

/// A selector is a field's whole value or a direct element of it, never deeper.
std::optional<Value> rewrittenField(const Value& field, const WorkflowDraft::Rewrite& rewrite) {
    if (field.is(Value::Type::List)) {
        Value::List list;
        for (const Value& element : field.asList())
            if (const auto kept = replacementsOf(element, rewrite))
                list.insert(list.end(), kept->begin(), kept->end());
        return list;
    }
    if (!field.is(Value::Type::Object)) return replacementOf(field, rewrite);
    Value::Object object;
    for (const auto& [key, element] : field.asObject())
        if (const auto kept = replacementOf(element, rewrite)) object.emplace_back(key, *kept);
    return object;
}

}  // namespace

EntryId EntryId::of(const Selector& selector) {
    return {selector.isInput ? Place::Input : Place::Step, selector.name};
}

WorkflowDraft::WorkflowDraft(const BlockRegistry& blocks)
    : WorkflowDraft(blocks, R"({"version": "1.0", "inputs": [{"type": "WorkflowImage", "name": "image"}],
                "steps": [], "outputs": []})") {}

WorkflowDraft::WorkflowDraft(const BlockRegistry& blocks, std::string_view text)
    : m_blocks(&blocks), m_document(parseJson(text)), m_bare(unwrapDefinition(m_document)) {}

WorkflowDraft WorkflowDraft::ofDocument(const BlockRegistry& blocks, const Value& document) {
    WorkflowDraft draft(blocks);
    draft.m_document = document;
    draft.m_bare = unwrapDefinition(document);
    return draft;
}

const BlockType* WorkflowDraft::blockOf(const Value& step) const {
    const std::string type = textMember(step, "type");
    const BlockType* builtIn = m_blocks->find(type);
    return builtIn ? builtIn : m_blocks->describe(customDefinitionOf(m_bare, type));
}

std::string WorkflowDraft::text() const {
    return toReadableJson(rewrapDefinition(m_document, m_bare)) + '\n';
}

std::string WorkflowDraft::givenName() const {
    const Value* inner = m_document.find("workflow");
    return textMember(inner ? *inner : m_document, "name");
}

Value::List WorkflowDraft::entries(Place place) const {
    Value::List list = listMember(m_bare, listKeyOf(place));
    std::erase_if(list, [](const Value& each) { return textMember(each, "name").empty(); });
    return list;
}

Value WorkflowDraft::entry(const EntryId& id) const {
    if (id.is(Place::Document)) return m_bare;
    const Value* list = m_bare.find(listKeyOf(id.place));
    if (!list || !list->is(Value::Type::List)) return {};
    for (const Value& each : list->asList())
        if (textMember(each, "name") == id.name) return each;
    return {};
}

std::string WorkflowDraft::freeName(Place place, std::string_view wanted) const {
    std::string stem(wanted.empty() ? "unnamed" : wanted);
    std::ranges::replace_if(stem, std::not_fn(isNameCharacter), '_');
    std::string name = stem;
    for (int number = 2; !entry({place, name}).isNull(); ++number) name = fmt::format("{}_{}", stem, number);
    return name;
}

void WorkflowDraft::requireFreeName(const EntryId& id) const {
    if (!entry(id).isNull()) throw Refusal(fmt::format("The name '{}' is taken. Choose another.", id.name));
}

void WorkflowDraft::set(const EntryId& id, std::string_view key, const std::optional<Value>& value) {
    const auto change = [&](Value& object) {
        object = value ? withMember(object, key, *value) : withoutMember(object, key);
    };
    if (id.is(Place::Document)) return change(m_bare);
    changeEntries(id.place, [&](Value::List& list) {
        for (Value& each : list)
            if (textMember(each, "name") == id.name) return change(each);
    });
}

EntryId WorkflowDraft::add(Place place, std::string_view type, std::string_view name,
                           const Value::Object& fields) {
    EntryId id{place, freeName(place, name)};
    Value::Object added{{"type", std::string(type)}, {"name", id.name}};
    added.insert(added.end(), fields.begin(), fields.end());
    changeEntries(place, [&](Value::List& list) { list.emplace_back(added); });
    return id;
}

EntryId WorkflowDraft::addParameter(std::string_view name, const Value& defaultValue) {
    return add(Place::Input, "WorkflowParameter", name, {{"default_value", defaultValue}});
}

EntryId WorkflowDraft::addOutput(const Selector& selector) {
    const bool isOwnNameFree = entry({Place::Output, selector.output}).isNull();
    const std::string name = selector.output.empty() || selector.output == "*" ? selector.name
                             : isOwnNameFree ? selector.output
                                             : selector.name + '_' + selector.output;
    return add(Place::Output, "JsonField", name, {{"selector", selector.text()}});
}

void WorkflowDraft::rename(const EntryId& id, const std::string& name) {
    if (name == id.name) return;
    if (!isValidEntryName(name))
        throw Refusal(fmt::format("'{}' cannot be a name. Use letters, digits, _ and -.", name));
    requireFreeName({id.place, name});
    set(id, "name", name);
    // Where two had one name, the selectors stay with the other.
    if (!entry(id).isNull()) return;
    rewriteSelectorsOf(id, [&](Selector selector) {
        selector.name = name;
        return Value::List(1, selector.text());
    });
}

void WorkflowDraft::remove(const EntryId& id) {
    const Value removed = entry(id);
    if (removed.isNull() || id.is(Place::Document)) return;
    changeEntries(id.place, [&](Value::List& list) {
        list.erase(
            std::ranges::find(list, id.name, [](const Value& each) { return textMember(each, "name"); }));
    });
    if (!entry(id).isNull()) return;
    changeEntries(Place::Output, [&](Value::List& list) {
        std::erase_if(list, [&](const Value& output) {
            const std::optional<Selector> selector = selectorIn(textMember(output, "selector"));
            return selector && EntryId::of(*selector) == id;
        });
    });
    const Value* fallback = id.is(Place::Input) ? removed.find("default_value") : nullptr;
    rewriteSelectorsOf(id, [&](const Selector&) {
        return fallback && !fallback->isNull() ? std::optional(Value::List(1, *fallback)) : std::nullopt;
    });
}

void WorkflowDraft::changeEntries(Place place, const std::function<void(Value::List&)>& change) {
    Value::List list = listMember(m_bare, listKeyOf(place));
    const bool wasEmpty = list.empty();
    change(list);
    if (!wasEmpty || !list.empty()) m_bare = withMember(m_bare, listKeyOf(place), std::move(list));
}

Value WorkflowDraft::rewritten(const Value& entry, const Rewrite& rewrite) const {
    if (!entry.is(Value::Type::Object)) return entry;
    const BlockType* block = blockOf(entry);
    Value::Object fields;
    for (const auto& [key, field] : entry.asObject())
        if (const auto kept = mayHoldSelectors(block, key) ? rewrittenField(field, rewrite) : field)
            fields.emplace_back(key, *kept);
    return fields;
}

void WorkflowDraft::rewriteSelectorsOf(const EntryId& id, const Rewrite& rewrite,
                                       std::initializer_list<Place> readers) {
    const Rewrite ofEntry = [&](const Selector& selector) {
        return EntryId::of(selector) == id ? rewrite(selector) : Value::List(1, selector.text());
    };
    for (const Place place : readers)
        changeEntries(place, [&](Value::List& list) {
            for (Value& each : list) each = rewritten(each, ofEntry);
        });
}

bool isValidEntryName(std::string_view name) {
    return !name.empty() && std::ranges::all_of(name, isNameCharacter);
}

bool isParameter(const Value& input) {
    return textMember(input, "type").ends_with("Parameter");
}

std::optional<Selector> selectorIn(const Value& value) try {
    return looksLikeSelector(value) ? std::optional(Selector::parse(value.asString())) : std::nullopt;
} catch (const StepError&) {
    return std::nullopt;
}

std::string keyOf(const Value& step, const FieldInfo& field) {
    const bool usesAlias =
        !step.find(field.name) && !field.options.alias.empty() && step.find(field.options.alias);
    return usesAlias ? std::string(field.options.alias) : field.name;
}

bool mayHoldSelectors(const BlockType* block, const std::string& key) {
    if (key == "name" || key == "type") return false;
    if (block)
        for (const FieldInfo& field : block->fields)
            if (field.name == key) return field.takesSelectors() || field.traits().isStepTarget;
    return true;
}

}  // namespace framemill::inline workflow

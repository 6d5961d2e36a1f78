#include "engine/workflow/editing/workflow_draft.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "engine/blocks/blocks.h"
#include "engine/workflow/compiler.h"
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

/// Undoes unwrapDefinition(), which has accepted `wrapper`.
Value rewrapped(const Value& wrapper, const Value& bare) {
    if (wrapper.is(Value::Type::String)) return toJson(rewrapped(parseJson(wrapper.asString()), bare));
    if (wrapper.find("steps")) return bare;
    for (const char* key : {"workflow", "config", "lastVersionConfig", "specification"})
        if (const Value* inner = wrapper.find(key); inner && !inner->isNull())
            return withMember(wrapper, key, rewrapped(*inner, bare));
    return bare;
}

using Replace = std::function<std::optional<Value>(const Value&)>;

/// A selector is a field's whole value or a direct element of it, never deeper.
std::optional<Value> rewrittenField(const Value& field, const Replace& replace) {
    if (field.is(Value::Type::List)) {
        Value::List list;
        for (const Value& element : field.asList())
            if (const std::optional<Value> kept = replace(element)) list.push_back(*kept);
        return list;
    }
    if (!field.is(Value::Type::Object)) return replace(field);
    Value::Object object;
    for (const auto& [key, element] : field.asObject())
        if (const std::optional<Value> kept = replace(element)) object.emplace_back(key, *kept);
    return object;
}

Value rewrittenEntry(const Value& entry, const Replace& replace) {
    if (!entry.is(Value::Type::Object)) return entry;
    const BlockType* block = blockOf(entry);
    Value::Object fields;
    for (const auto& [key, field] : entry.asObject())
        if (const auto kept = mayHoldSelectors(block, key) ? rewrittenField(field, replace) : field)
            fields.emplace_back(key, *kept);
    return fields;
}

}  // namespace

EntryId EntryId::of(const Selector& selector) {
    return {selector.isInput ? Place::Input : Place::Step, selector.name};
}

WorkflowDraft::WorkflowDraft()
    : WorkflowDraft(R"({"version": "1.0", "inputs": [{"type": "WorkflowImage", "name": "image"}],
                "steps": [], "outputs": []})") {}

WorkflowDraft::WorkflowDraft(std::string_view text)
    : m_document(parseJson(text)), m_bare(unwrapDefinition(m_document)) {}

std::string WorkflowDraft::text() const {
    return toReadableJson(rewrapped(m_document, m_bare)) + '\n';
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
    Value::List list = listMember(m_bare, listKeyOf(place));
    list.emplace_back(std::move(added));
    m_bare = withMember(m_bare, listKeyOf(place), std::move(list));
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
    if (!entry({id.place, name}).isNull())
        throw Refusal(fmt::format("The name '{}' is taken. Choose another.", name));
    set(id, "name", name);
    // Where two had one name, the selectors stay with the other.
    if (!entry(id).isNull()) return;
    rewriteSelectorsOf(id, [&](Selector selector) {
        selector.name = name;
        return selector.text();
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
        return fallback && !fallback->isNull() ? std::optional(*fallback) : std::nullopt;
    });
}

void WorkflowDraft::rewriteSelectorsOf(const EntryId& id, const Rewrite& rewrite) {
    const Replace replace = [&](const Value& value) {
        const std::optional<Selector> selector = selectorIn(value);
        return selector && EntryId::of(*selector) == id ? rewrite(*selector) : value;
    };
    for (const Place place : {Place::Step, Place::Output})
        changeEntries(place, [&](Value::List& list) {
            for (Value& each : list) each = rewrittenEntry(each, replace);
        });
}

void WorkflowDraft::changeEntries(Place place, const std::function<void(Value::List&)>& change) {
    Value::List list = listMember(m_bare, listKeyOf(place));
    if (list.empty()) return;
    change(list);
    m_bare = withMember(m_bare, listKeyOf(place), std::move(list));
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

const BlockType* blockOf(const Value& step) {
    return blocks::builtInBlocks().find(textMember(step, "type"));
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

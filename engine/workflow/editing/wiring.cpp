#include "engine/workflow/editing/wiring.h"

#include <algorithm>
#include <set>

#include "engine/workflow/editing/json_values.h"

namespace framemill::inline workflow {
namespace {

using Place = Problem::Place;

std::vector<Selector> selectorsIn(const Value& field) {
    Value::List values = field.is(Value::Type::List) ? field.asList() : Value::List(1, field);
    if (field.is(Value::Type::Object))
        for (const auto& member : field.asObject()) values.push_back(member.second);
    std::vector<Selector> selectors;
    for (const Value& value : values)
        if (const std::optional<Selector> selector = selectorIn(value)) selectors.push_back(*selector);
    return selectors;
}

std::vector<Link> linksOfEntry(const WorkflowDraft& draft, const Value& entry, Place place) {
    const EntryId id{place, textMember(entry, "name")};
    const BlockType* block = place == Place::Step ? draft.blockOf(entry) : nullptr;
    std::vector<Link> links;
    for (const auto& [key, field] : entry.asObject()) {
        if (!mayHoldSelectors(block, key)) continue;
        for (const Selector& selector : selectorsIn(field)) {
            const bool isGate = place == Place::Step && !selector.isInput && selector.output.empty();
            const Link link =
                isGate ? Link{id, EntryId::of(selector), true} : Link{EntryId::of(selector), id};
            if (std::ranges::count(links, link) == 0) links.push_back(link);
        }
    }
    return links;
}

/// The names of `start` and of all steps that links lead to from it, followed from end `near` to end `far`.
std::set<std::string> stepsReachedFrom(const WorkflowDraft& draft, const EntryId& start, EntryId Link::* near,
                                       EntryId Link::* far) {
    if (!start.is(Place::Step)) return {};
    const std::vector<Link> links = linksOf(draft);
    std::set<std::string> reached{start.name};
    for (std::vector<EntryId> open{start}; !open.empty();) {
        const EntryId current = open.back();
        open.pop_back();
        for (const Link& link : links)
            if (link.*near == current && (link.*far).is(Place::Step) &&
                reached.insert((link.*far).name).second)
                open.push_back(link.*far);
    }
    return reached;
}

Kinds kindsOfInput(const Value& input) {
    const std::string type = textMember(input, "type");
    if (type.ends_with("Image")) return kind::image;
    if (type.ends_with("VideoMetadata")) return kind::videoMetadata;
    const Value* fallback = input.find("default_value");
    switch (fallback ? fallback->type() : Value::Type::Null) {
    case Value::Type::Boolean: return kind::boolean;
    case Value::Type::Integer:
    case Value::Type::Float: return kind::number;
    case Value::Type::String: return kind::string;
    case Value::Type::List: return kind::list;
    case Value::Type::Object: return kind::dictionary;
    default: return kind::any;
    }
}

/// Those whose names depend on the step's fields.
std::vector<std::string> ownOutputsOf(const Value& step, const BlockType& block) {
    const std::unique_ptr<Block> filled = block.prototype->clone();
    for (const FieldInfo& field : block.fields) {
        const Value* given = step.find(keyOf(step, field));
        try {
            if (given && !field.traits().isData && !looksLikeSelector(*given))
                field.assign(*given, filled->fields());
        } catch (const Error&) {
            continue;  // Compiling reports it.
        }
    }
    return filled->outputNames();
}

std::vector<Source> sourcesOfEntry(const WorkflowDraft& draft, const Value& entry, Place place) {
    const std::string name = textMember(entry, "name");
    if (place == Place::Input) return {{{true, name}, kindsOfInput(entry), isParameter(entry)}};
    const BlockType* block = place == Place::Step ? draft.blockOf(entry) : nullptr;
    if (!block || block->shape == BlockShape::Gate) return {};
    std::vector<Source> sources;
    sources.reserve(block->outputs.size());
    for (const FieldInfo& output : block->outputs)
        sources.push_back({{false, name, output.name}, output.kinds()});
    for (const std::string& output : ownOutputsOf(entry, *block)) sources.push_back({{false, name, output}});
    return sources;
}

Value withElement(const Value& step, const FieldInfo& field, const Selector& selector) {
    const std::string key = keyOf(step, field);
    if (field.traits().kinds == kind::dictionary) {
        const Value members = step.find(key) ? *step.find(key) : Value();
        std::string name = selector.output.empty() ? selector.name : selector.output;
        while (members.find(name) && textMember(members, name) != selector.text()) name += '_';
        return withMember(members, name, selector.text());
    }
    Value::List list = listMember(step, key);
    const auto isSame = [&](const Value& each) {
        return looksLikeSelector(each) && each.asString() == selector.text();
    };
    if (std::ranges::none_of(list, isSame)) list.emplace_back(selector.text());
    return list;
}

std::vector<Connection> controlsBetween(const WorkflowDraft& draft, const EntryId& gate,
                                        const EntryId& target) {
    const Value step = draft.entry(gate);
    const std::vector<Selector> targets = targetsFor(draft, gate);
    const auto selector = std::ranges::find(targets, target, &EntryId::of);
    std::vector<Connection> connections;
    for (const FieldInfo& field : draft.blockOf(step)->fields)
        if (selector != targets.end() && field.traits().isStepTarget && field.traits().kinds == kind::list)
            connections.push_back({gate, keyOf(step, field), *selector, withElement(step, field, *selector)});
    return connections;
}

}  // namespace

std::string dataSelectorOf(const BlockType& block, const Value& step, Kinds kinds) {
    for (const FieldInfo& field : block.fields)
        if (field.traits().isData && field.kinds() != kind::any && (field.kinds() & kinds) != 0)
            if (std::string text = textMember(step, keyOf(step, field)); selectorIn(text)) return text;
    return "";
}

std::vector<Link> linksOf(const WorkflowDraft& draft) {
    std::vector<Link> links;
    for (const Place place : {Place::Step, Place::Output})
        for (const Value& entry : draft.entries(place))
            for (Link& link : linksOfEntry(draft, entry, place)) links.push_back(std::move(link));
    return links;
}

std::vector<Source> sourcesIn(const WorkflowDraft& draft, const EntryId& id) {
    const Value entry = draft.entry(id);
    return entry.isNull() ? std::vector<Source>() : sourcesOfEntry(draft, entry, id.place);
}

std::vector<Source> sourcesFor(const WorkflowDraft& draft, const EntryId& reader) {
    const std::set<std::string> later = stepsReachedFrom(draft, reader, &Link::from, &Link::to);
    std::vector<Source> sources;
    for (const Place place : {Place::Input, Place::Step})
        for (const Value& entry : draft.entries(place))
            if (place == Place::Input || !later.contains(textMember(entry, "name")))
                for (Source& source : sourcesOfEntry(draft, entry, place))
                    sources.push_back(std::move(source));
    return sources;
}

std::vector<Selector> targetsFor(const WorkflowDraft& draft, const EntryId& gate) {
    const std::set<std::string> earlier = stepsReachedFrom(draft, gate, &Link::to, &Link::from);
    std::vector<Selector> targets;
    for (const Value& step : draft.entries(Place::Step))
        if (!earlier.contains(textMember(step, "name")))
            targets.push_back({.name = textMember(step, "name")});
    return targets;
}

std::vector<Connection> connectionsFor(const Value& step, const FieldInfo& field,
                                       const std::vector<Source>& sources) {
    if (!field.takesSelectors()) return {};
    const EntryId id{Place::Step, textMember(step, "name")};
    const bool isData = field.traits().isData;
    std::vector<Connection> connections;
    for (const auto& [selector, kinds, isConstant] : sources) {
        if (isConstant ? isData : field.options.supply == Supply::Constant) continue;
        const bool fitsWhole = (field.kinds() & kinds) != 0 && !(isData && field.elementKinds() != 0);
        if (fitsWhole)
            connections.push_back({id, keyOf(step, field), selector, selector.text()});
        else if ((field.elementKinds() & kinds) != 0 && (isData || field.elementKinds() == kind::any))
            connections.push_back({id, keyOf(step, field), selector, withElement(step, field, selector)});
    }
    return connections;
}

std::vector<Connection> connectionsBetween(const WorkflowDraft& draft, const EntryId& from,
                                           const EntryId& to) {
    const BlockType* giver = from.is(Place::Step) ? draft.blockOf(draft.entry(from)) : nullptr;
    if (giver && giver->shape == BlockShape::Gate) return controlsBetween(draft, from, to);
    std::vector<Source> sources = sourcesFor(draft, to);
    std::erase_if(sources, [&](const Source& source) { return EntryId::of(source.selector) != from; });

    std::vector<Connection> data;
    std::vector<Connection> settings;
    if (to.is(Place::Output))
        for (const Source& source : sources)
            data.push_back({to, "selector", source.selector, source.selector.text()});
    const Value step = draft.entry(to);
    if (const BlockType* block = to.is(Place::Step) ? draft.blockOf(step) : nullptr)
        for (const FieldInfo& field : block->fields)
            for (Connection& connection : connectionsFor(step, field, sources))
                (field.traits().isData ? data : settings).push_back(std::move(connection));
    return data.empty() ? settings : data;
}

EntryId addStep(WorkflowDraft& draft, const BlockType& block, const EntryId& after) {
    std::string_view name = block.info.type.substr(block.info.type.rfind('/') + 1);
    if (name.starts_with("roboflow_")) name.remove_prefix(std::string_view("roboflow_").size());
    EntryId id = draft.add(Place::Step, block.name, name);
    const std::vector<Source> sources = sourcesFor(draft, id);
    for (const FieldInfo& field : block.fields) {
        if (!field.isRequired() || !field.traits().isData) continue;
        const std::vector<Connection> fitting = connectionsFor(draft.entry(id), field, sources);
        if (fitting.empty()) continue;
        const auto firstFrom = [&](const EntryId& giver) {
            return std::ranges::find(fitting, giver,
                                     [](const Connection& each) { return EntryId::of(each.selector); });
        };
        auto chosen = firstFrom(after);
        if (chosen == fitting.end())
            chosen = field.kinds() == kind::image ? fitting.begin()
                                                  : firstFrom(EntryId::of(fitting.back().selector));
        draft.set(id, chosen->key, chosen->value);
    }
    return id;
}

}  // namespace framemill::inline workflow

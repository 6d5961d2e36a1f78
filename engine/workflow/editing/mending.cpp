#include "engine/workflow/editing/mending.h"

#include <algorithm>
#include <set>

#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/wiring.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

using Place = Problem::Place;

/// The outputs of steps that `entry` reads.
std::vector<Selector> outputsReadBy(const WorkflowDraft& draft, const Value& entry) {
    std::vector<Selector> read;
    draft.rewritten(entry, [&](const Selector& selector) {
        if (!selector.isInput && !selector.output.empty()) read.push_back(selector);
        return Value::List(1, selector.text());
    });
    return read;
}

/// The steps and outputs that read an output of the step `name` for which `counts` holds.
std::vector<EntryId> entriesReading(const WorkflowDraft& draft, const std::string& name, auto counts) {
    const auto isMeant = [&](const Selector& read) { return read.name == name && counts(read.output); };
    std::vector<EntryId> readers;
    for (const Place place : {Place::Step, Place::Output})
        for (const Value& entry : draft.entries(place))
            if (std::ranges::any_of(outputsReadBy(draft, entry), isMeant))
                readers.push_back({place, textMember(entry, "name")});
    return readers;
}

/// Lists all that goes but `unlisted`.
void removeWithFollowers(WorkflowDraft& draft, std::vector<EntryId> doomed, const EntryId& unlisted,
                         Mending& mending) {
    const std::vector<Link> links = linksOf(draft);
    for (size_t next = 0; next < doomed.size(); ++next)
        for (const Link& link : links)
            if (link.from == doomed[next] && std::ranges::count(doomed, link.to) == 0)
                doomed.push_back(link.to);
    for (const EntryId& id : doomed) {
        if (id != unlisted)
            (id.is(Place::Step) ? mending.removedSteps : mending.removedOutputs).push_back(id.name);
        draft.remove(id);
    }
}

/// The keys of `step` that `block` can use. The refused block's model is never one that it could run.
std::set<std::string> fittingKeys(const Value& step, const BlockType& block, Mending& mending) {
    std::set<std::string> keys(block.ignoredFields.begin(), block.ignoredFields.end());
    for (const FieldInfo& field : block.fields) {
        std::string key = keyOf(step, field);
        if (field.options.role != FieldRole::ModelId && step.find(key))
            keys.insert(std::move(key));
        else if (field.isRequired())
            mending.unsetFields.push_back(field.name);
    }
    return keys;
}

/// Gives the keys that the new step has taken from the refused one.
std::set<std::string> addFeeder(WorkflowDraft& draft, const EntryId& id, const Value& feeder,
                                const BlockType& substitute, Mending& mending) {
    const Value step = draft.entry(id);
    const BlockType& block = *draft.blockOf(feeder);
    const EntryId added = draft.add(Place::Step, block.name, textMember(feeder, "name"));
    const std::set<std::string> taken = fittingKeys(step, block, mending);
    for (const auto& [key, value] : feeder.asObject())
        if (key != "name") draft.set(added, key, value);
    for (const auto& [key, value] : step.asObject())
        if (taken.contains(key)) draft.set(added, key, value);
    const FieldInfo& found = block.outputs.front();
    for (const FieldInfo& field : substitute.fields)
        if (field.traits().isData && (field.kinds() & found.kinds()) != 0)
            draft.set(id, field.name, Selector{false, added.name, found.name}.text());
    mending.addedSteps.push_back(added.name);
    return taken;
}

void fitFields(WorkflowDraft& draft, const EntryId& id, const BlockType& block, Mending& mending) {
    const std::string_view feeder = draft.blocks().findRefused(textMember(draft.entry(id), "type"))->feeder;
    const std::set<std::string> moved =
        feeder.empty() ? std::set<std::string>() : addFeeder(draft, id, parseJson(feeder), block, mending);
    const Value step = draft.entry(id);
    const std::set<std::string> kept = fittingKeys(step, block, mending);
    for (const auto& [key, value] : step.asObject()) {
        if (key == "type" || key == "name" || kept.contains(key)) continue;
        draft.set(id, key, std::nullopt);
        if (!moved.contains(key)) mending.droppedFields.push_back(key);
    }
}

}  // namespace

Mending removeRefusedStep(WorkflowDraft& draft, const EntryId& step) {
    const std::vector<Selector> taken = outputsReadBy(draft, draft.entry(step));
    Mending mending;
    removeWithFollowers(draft, {step}, step, mending);
    for (const Selector& selector : taken) {
        const auto isSame = [&](const std::string& output) {
            return output == selector.output || output == "*";
        };
        const std::vector<EntryId> readers = entriesReading(draft, selector.name, isSame);
        if (draft.blockOf(draft.entry(EntryId::of(selector))) &&
            std::ranges::count(readers, Place::Output, &EntryId::place) == 0)
            mending.addedOutputs.push_back(draft.addOutput(selector).name);
    }
    return mending;
}

const BlockType* substituteFor(const WorkflowDraft& draft, const EntryId& step) {
    const RefusedBlock* refused = draft.blocks().findRefused(textMember(draft.entry(step), "type"));
    return refused && !refused->substitute.empty() ? draft.blocks().find(refused->substitute) : nullptr;
}

Mending substituteRefusedStep(WorkflowDraft& draft, const EntryId& step) {
    Mending mending;
    const BlockType* block = substituteFor(draft, step);
    if (!block) return mending;
    fitFields(draft, step, *block, mending);
    draft.set(step, "type", Value(block->name));
    const auto isLost = [&](const std::string& output) {
        return output != "*" && std::ranges::count(block->outputs, output, &FieldInfo::name) == 0;
    };
    removeWithFollowers(draft, entriesReading(draft, step.name, isLost), {}, mending);
    return mending;
}

}  // namespace framemill::inline workflow

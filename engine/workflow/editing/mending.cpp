#include "engine/workflow/editing/mending.h"

#include <algorithm>
#include <set>

#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/wiring.h"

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

/// The refused block's model is never one that the substitute could run.
void fitFields(WorkflowDraft& draft, const EntryId& id, const BlockType& block, Mending& mending) {
    const Value step = draft.entry(id);
    std::set<std::string> kept{"type", "name"};
    kept.insert(block.ignoredFields.begin(), block.ignoredFields.end());
    for (const FieldInfo& field : block.fields) {
        std::string key = keyOf(step, field);
        if (field.options.role != FieldRole::ModelId && step.find(key))
            kept.insert(std::move(key));
        else if (field.isRequired())
            mending.unsetFields.push_back(field.name);
    }
    for (const auto& [key, value] : step.asObject()) {
        if (kept.contains(key)) continue;
        draft.set(id, key, std::nullopt);
        mending.droppedFields.push_back(key);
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

#include "engine/workflow/lineage.h"

#include <fmt/format.h>

#include "engine/workflow/block.h"

namespace framemill::inline workflow {
namespace {

/// The lineage that a group of fields shares, and the first field that has it.
struct Shared {
    int lineage = Workflow::scalarLineage;
    const FieldInfo* field = nullptr;
};

std::string describe(const Workflow& workflow, int lineage) {
    if (lineage == Workflow::scalarLineage) return "a single value";
    if (lineage == Workflow::imageLineage) return "one value for each image";
    return fmt::format("one value for each part that '{}' makes", workflow.lineages[lineage].origin);
}

void join(const Workflow& workflow, Shared& shared, const FieldInfo& field, int lineage) {
    if (!shared.field) shared = {lineage, &field};
    if (lineage == shared.lineage) return;
    throw FieldError(
        field.name.c_str(),
        fmt::format("it gets {}, but '{}' gets {}. Bring them to one level first, with Detections "
                    "Stitch or Dimension Collapse.",
                    describe(workflow, lineage), shared.field->name, describe(workflow, shared.lineage)));
}

void requireParentOf(const Workflow& workflow, const Shared& children, const Shared& ordinary) {
    if (children.lineage == Workflow::scalarLineage)
        throw FieldError(children.field->name.c_str(),
                         "it gathers the values of slices or crops, but gets a single value.");
    if (!ordinary.field || workflow.lineages[children.lineage].parent == ordinary.lineage) return;
    throw FieldError(
        children.field->name.c_str(),
        fmt::format("it must come from the slices or crops of what '{}' gets, one level below it. But "
                    "it gets {}, and '{}' gets {}.",
                    ordinary.field->name, describe(workflow, children.lineage), ordinary.field->name,
                    describe(workflow, ordinary.lineage)));
}

void requireGatesAbove(const Workflow& workflow, const Workflow::Step& step, int deepest) {
    for (const int gate : step.gates) {
        const int lineage = workflow.columns[gate].lineage;
        if (workflow.descendsFrom(deepest, lineage)) continue;
        throw StepError(
            fmt::format("it works on {}, but a flow-control step before it decides on {}. Let that step "
                        "decide on this one's data, or on the image that the data comes from.",
                        describe(workflow, deepest), describe(workflow, lineage)));
    }
}

int deepestGate(const Workflow& workflow, const Workflow::Step& step) {
    int deepest = Workflow::scalarLineage;
    for (const int gate : step.gates)
        if (const int lineage = workflow.columns[gate].lineage; workflow.descendsFrom(lineage, deepest))
            deepest = lineage;
    return deepest;
}

}  // namespace

int lineageOfStep(const Workflow& workflow, const Workflow::Step& step) {
    Shared ordinary, children;
    for (const Workflow::Binding& binding : step.bindings) {
        const FieldInfo& field = *binding.field;
        for (const Workflow::Binding::Source& source : binding.sources) {
            const int lineage = workflow.columns[source.column].lineage;
            if (field.traits().isChildren)
                join(workflow, children, field, lineage);
            else if (lineage != Workflow::scalarLineage)
                join(workflow, ordinary, field, lineage);
        }
    }
    if (children.field) {
        requireParentOf(workflow, children, ordinary);
        requireGatesAbove(workflow, step, children.lineage);
        return workflow.lineages[children.lineage].parent;
    }
    const int lineage = ordinary.field ? ordinary.lineage : deepestGate(workflow, step);
    requireGatesAbove(workflow, step, lineage);
    return lineage;
}

}  // namespace framemill::inline workflow

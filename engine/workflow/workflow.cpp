#include "engine/workflow/workflow.h"

#include <algorithm>

namespace framemill::inline workflow {

Value Workflow::Step::constant(FieldRole role) const {
    const auto valueOf = [this](const FieldInfo& field) {
        const bool isBound = std::ranges::count(bindings, &field, &Binding::field) > 0;
        return isBound ? Value() : field.take(block->clone()->fields());
    };
    const FieldInfo* field = type->field(role);
    if (!field) return {};
    for (const FieldInfo& other : type->fields) {
        if (other.name != field->options.onlyIf.field) continue;
        const Value choice = valueOf(other);
        if (choice.isNull() || choice.asString() != field->options.onlyIf.choice) return {};
    }
    return valueOf(*field);
}

bool Workflow::hasOrderedSteps() const {
    return std::ranges::any_of(steps, &Step::isOrdered);
}

bool Workflow::isRead(int column) const {
    for (const Step& step : steps)
        for (const Binding& binding : step.bindings)
            if (std::ranges::count(binding.sources, column, &Binding::Source::column) > 0) return true;
    return false;
}

bool Workflow::descendsFrom(int lineage, int ancestor) const {
    while (lineages[lineage].level > lineages[ancestor].level) lineage = lineages[lineage].parent;
    return lineage == ancestor;
}

}  // namespace framemill::inline workflow

#include "engine/workflow/workflow.h"

#include <algorithm>

namespace framemill::inline workflow {

bool Workflow::hasOrderedSteps() const {
    return std::ranges::any_of(steps, &Step::isOrdered);
}

bool Workflow::descendsFrom(int lineage, int ancestor) const {
    while (lineages[lineage].level > lineages[ancestor].level) lineage = lineages[lineage].parent;
    return lineage == ancestor;
}

}  // namespace framemill::inline workflow

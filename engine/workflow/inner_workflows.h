#pragma once

#include "engine/workflow/value.h"

namespace framemill::inline workflow {

/// `bare` with each `inner_workflow` step replaced by its own steps, named `<step>__<inner step>`. Throws
/// DefinitionError for a fault in such a step; other faults are left for the compiler to find.
Value expandInnerWorkflows(const Value& bare);

}  // namespace framemill::inline workflow

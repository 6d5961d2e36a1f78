#pragma once

#include <vector>

#include "engine/workflow/compiler.h"
#include "engine/workflow/definition.h"

namespace framemill::inline workflow {

/// Gives an empty `workflow` its first lineages and a column for each input.
void addInputs(const Definition& definition, const CompileOptions& options, Workflow& workflow,
               std::vector<Problem>& problems);

}  // namespace framemill::inline workflow

#pragma once

#include "engine/workflow/workflow.h"

namespace framemill::inline workflow {

/// The lineage over which a step with these bindings and gates runs. Throws FieldError or StepError where
/// its inputs cannot be paired up.
int lineageOfStep(const Workflow& workflow, const Workflow::Step& step);

}  // namespace framemill::inline workflow

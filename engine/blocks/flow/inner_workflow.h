#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/workflow/editing/workflow_draft.h"

namespace framemill::blocks {

/// The JSON text of the Workflow that has this id, if there is one. May throw StepError.
using WorkflowFinder = std::function<std::optional<std::string>(const std::string& id)>;

/// Gives the inner Workflows that have a `workflow_id` their definitions instead, at any depth. One that is
/// not found keeps its id, and the compiler says to import it. False if nothing has changed. Throws
/// DefinitionError.
bool embedInnerWorkflows(WorkflowDraft& draft, const WorkflowFinder& find);

}  // namespace framemill::blocks

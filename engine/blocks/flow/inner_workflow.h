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

/// Has the inner Workflows that ask for another server run here, at any depth of the draft's own text. False
/// if there is none.
bool runInnerWorkflowsHere(WorkflowDraft& draft);

}  // namespace framemill::blocks

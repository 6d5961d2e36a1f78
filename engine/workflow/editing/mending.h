#pragma once

// Ways on for a draft with a step whose block Framemill does not run.

#include <string>
#include <vector>

#include "engine/workflow/editing/workflow_draft.h"

namespace framemill::inline workflow {

/// What has changed beside the step itself, by name.
struct Mending {
    /// These needed what is gone. Left in, they would fail or quietly give something else.
    std::vector<std::string> removedSteps;
    std::vector<std::string> removedOutputs;
    /// For what the removed step took and no output wrote, so that it is in the results instead.
    std::vector<std::string> addedOutputs;
    /// The substitute works on what these find.
    std::vector<std::string> addedSteps;
    /// The step's settings that the substitute has no use for.
    std::vector<std::string> droppedFields;
    /// Those that the substitute requires, and the user has yet to fill in.
    std::vector<std::string> unsetFields;
};

Mending removeRefusedStep(WorkflowDraft& draft, const EntryId& step);

/// Null if the step's block has none.
const BlockType* substituteFor(const WorkflowDraft& draft, const EntryId& step);
/// The step keeps its name. Does nothing if there is no substitute.
Mending substituteRefusedStep(WorkflowDraft& draft, const EntryId& step);

}  // namespace framemill::inline workflow

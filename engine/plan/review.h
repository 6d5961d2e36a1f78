#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/plan/missing_models.h"
#include "engine/workflow/editing/workflow_draft.h"

namespace framemill::plan {

/// What stands between a draft and a job, with the parameters at their defaults.
struct Review {
    std::vector<Problem> problems;
    /// Known only once there are no problems.
    std::vector<Problem> warnings;
    /// For each step that needs one, whatever else is wrong.
    std::vector<MissingModel> missingModels;
    /// Set if a step of an inner Workflow has a problem. It puts the inner Workflows' steps in their place,
    /// where they can be edited, and leaves a draft alone in which that cannot be done.
    std::function<void(WorkflowDraft&)> unfold;
    /// Set if an inner Workflow asks for another server. It has all such run here.
    std::function<void(WorkflowDraft&)> runHere;
};

/// What a job decides, such as the use of the network, counts as allowed. Looks into the models folders.
/// Throws Refusal for a catalogue that cannot be read, and Stopped.
Review reviewDraft(const WorkflowDraft& draft, std::vector<std::filesystem::path> modelFolders,
                   const std::filesystem::path& dataFolder, const std::stop_token& stop = {});

/// Has the step run this model: by the default of the parameter that names its model, if one does.
void setModelOf(WorkflowDraft& draft, const std::string& step, const std::string& modelId);

}  // namespace framemill::plan

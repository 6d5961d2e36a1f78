#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/job_settings.h"
#include "engine/models/library/catalogue.h"

namespace framemill::inline workflow {
class WorkflowDraft;
}

namespace framemill::plan {

struct MissingModel {
    std::string id;
    /// The first step that needs it.
    std::string step;
    /// What ModelLibrary::get() takes to supply it, if the catalogue has it.
    std::optional<models::RemoteModel> offer;
    /// The ids of the user's models that the step could run in its place. Only findStandIns() fills it.
    std::vector<std::string> standIns;
};

/// The models that a job names and would not find, each once. None if its definition or parameters are at
/// fault, which preparing the job explains. Quick, and uses no network. Throws Refusal for a catalogue that
/// cannot be read.
std::vector<MissingModel> missingModels(const jobs::JobSettings& settings,
                                        const std::filesystem::path& dataFolder);

/// Reads what each model in the folders is.
void findStandIns(std::vector<MissingModel>& missing, const WorkflowDraft& draft,
                  const std::vector<std::filesystem::path>& modelFolders);

}  // namespace framemill::plan

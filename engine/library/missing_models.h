#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/job_settings.h"
#include "engine/library/catalogue.h"

namespace framemill {

struct MissingModel {
    std::string id;
    /// The first step that needs it.
    std::string step;
    /// What ModelLibrary::get() takes to supply it, if the catalogue has it.
    std::optional<RemoteModel> offer;
};

/// The models that a job names and would not find, each once. None if its definition or parameters are at
/// fault, which preparing the job explains. Quick, and uses no network. Throws Refusal for a catalogue that
/// cannot be read.
std::vector<MissingModel> missingModels(const JobSettings& settings, const std::filesystem::path& dataFolder);

}  // namespace framemill

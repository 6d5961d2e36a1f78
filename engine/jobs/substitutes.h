#pragma once

// A file that the user gives for a model id may hold quite another model.

#include <string>

#include "engine/jobs/job_settings.h"

namespace framemill::jobs {

/// The id, or the name of the file that stands in for it.
std::string nameOfModel(const JobSettings& settings, const std::string& modelId);

/// The settings with `file` in place of that model. Parameters that named the model then name the file.
JobSettings withSubstitute(JobSettings settings, const std::string& modelId,
                           const std::filesystem::path& file);

}  // namespace framemill::jobs

#pragma once

#include <string>

#include "engine/jobs/job_details.h"
#include "engine/plan/obstacles.h"

namespace framemill::ui {

/// All that a job's page shows.
struct JobDetails : jobs::JobDetails {
    plan::Obstacles obstacles;
};

/// Not for the window's thread. Throws as JobStore does.
JobDetails readJobDetails(const std::filesystem::path& dataFolder, const std::string& id, int64_t afterLogId);

}  // namespace framemill::ui

#pragma once

#include <vector>

#include "engine/jobs/store/job_record.h"

namespace framemill::jobs {

/// `notes`, and a warning for each model that gave the job rows in release 0.1.0 and now gives other results.
/// Throws as PreparedJob does.
std::vector<LogRecord> withChangedModels(std::vector<LogRecord> notes, const JobRecord& job);

}  // namespace framemill::jobs

#pragma once

// Some models gave other results in release 0.1.0 than they do now. Its jobs go on, and do not mix the two.

#include "engine/jobs/store/input_comparison.h"

namespace framemill::jobs {

/// Gives the job this identity, if it has release 0.1.0's form of it and no later release has added rows.
void upgradeIdentity(JobRecord job, const JobIdentity& identity);

/// If the job is about to make rows with such a model, outdates those that release 0.1.0 made, and gives what
/// to tell the user. Rows whose file is gone stay. Throws as PreparedJob does.
std::vector<LogRecord> outdateRowsOfChangedModels(const JobRecord& job, const JobInputs& inputs,
                                                  InputComparison& comparison);

}  // namespace framemill::jobs

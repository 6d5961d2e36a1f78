#pragma once

// Release 0.1.0 misread some models and kinds of file. Its jobs go on, and do not mix those rows with right
// ones. Where only Roboflow has changed a block, both ways are right, so the finished work stays.

#include "engine/jobs/store/input_comparison.h"

namespace framemill::jobs {

/// Gives the job this identity, if it has release 0.1.0's form of it and no later release has added rows.
void upgradeIdentity(JobRecord job, const JobIdentity& identity);

/// For a file of the listing, as media::changeSinceFirstRelease(); nothing if it cannot be read.
using ChangeOfFile = std::function<std::optional<std::string>(size_t file)>;

/// If the job is about to make rows, outdates those that release 0.1.0 made otherwise, and gives what to tell
/// the user. Rows whose file is gone stay. Throws as PreparedJob and `changeOfFile` do.
std::vector<LogRecord> outdateChangedResults(const JobRecord& job, const JobInputs& inputs,
                                             const ChangeOfFile& changeOfFile, InputComparison& comparison);

}  // namespace framemill::jobs

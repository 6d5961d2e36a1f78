#pragma once

#include <filesystem>
#include <string>

namespace framemill::jobs {

class JobStore;

/// Copies all that a stopped job has written into `folder`, where it can then go on: for a disk that is full.
/// The old files stay, and so does the job, until it is resumed or restarted with that output. Throws Refusal
/// if the folder holds results, and StorageError.
void copyResults(JobStore& store, const std::string& id, const std::filesystem::path& folder);

}  // namespace framemill::jobs

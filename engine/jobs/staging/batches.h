#pragma once

// A batch's folder and its locks.

#include <filesystem>
#include <string>

#include "engine/base/os/file_lock.h"
#include "engine/jobs/staging.h"

namespace framemill::jobs {

/// For what Framemill writes for a batch: downloads, lists of inputs, archives. It goes with the batch.
std::filesystem::path batchFolder(const JobStore& store, const std::string& id);
/// Writes the list that the batch's jobs read whenever they start, and gives its path. Needs the lock.
/// A batch that is made anew under the same id has a list of another name, and so is other work.
std::filesystem::path writeBatchInputs(const JobStore& store, const Batch& batch, const BatchPart& part);
/// Held by whoever changes a batch or its folder.
FileLock lockBatch(const JobStore& store, const std::string& id);
/// Keeps the job of an output batch from running while its files are read. Refuses if they are not ready.
FileLock lockOutput(JobStore& store, const Batch& batch);

}  // namespace framemill::jobs

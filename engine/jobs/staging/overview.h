#pragma once

// Batches for somebody who thinks in folders, and has no wish to name ids or kinds.

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "engine/jobs/staging/batches.h"

namespace framemill::jobs {

struct BatchContents {
    int64_t files = 0;
    int64_t bytes = 0;
    /// Whether any file is the user's own, which the batch only points to.
    bool isLinked = false;
    /// Whether it has images or videos for a job.
    bool hasMedia = false;
};

/// Looks at each file.
BatchContents contentsOf(JobStore& store, const Batch& batch);

/// Stages a folder and all below it, in a batch for each kind of file that it has, named after it. The same
/// folder again renews them. Gives their ids.
std::vector<std::string> stageFolder(JobStore& store, const std::filesystem::path& folder);

}  // namespace framemill::jobs

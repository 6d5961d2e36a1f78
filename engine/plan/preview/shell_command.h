#pragma once

#include <filesystem>
#include <string>

#include "engine/jobs/staging.h"

namespace framemill::plan {

/// A line for a POSIX shell that runs the same job. It reads the batch if `batch.batchId` is not empty.
/// `workflow` is the name or file that the definition came from, if any. The command takes parameters and a
/// changed definition from files, which this writes to `<data folder>/commands`. Throws Refusal and
/// StorageError.
std::string shellCommandFor(const jobs::JobSettings& settings, const std::string& workflow,
                            const jobs::BatchInput& batch, const std::filesystem::path& dataFolder);

}  // namespace framemill::plan

#pragma once

#include <optional>

#include "engine/blocks/swaps.h"
#include "engine/jobs/prepared_job.h"

namespace framemill::plan {

struct SwappedJob {
    jobs::JobSettings settings;
    blocks::Swap swap;
};

/// The job with our blocks, and without the parameters that only the old ones read. Nothing if it has no step
/// to swap, would be refused, or would write other outputs.
std::optional<SwappedJob> swappedJob(const jobs::PreparedJob& job, const std::filesystem::path& dataFolder,
                                     blocks::Swap (*swapBlocks)(WorkflowDraft&));

}  // namespace framemill::plan

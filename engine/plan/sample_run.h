#pragma once

// One pass of a job's own pipeline over a few of its inputs, for the rows alone.

#include <filesystem>
#include <string>
#include <vector>

#include "engine/jobs/checkpoint.h"
#include "engine/jobs/job_settings.h"

namespace framemill::plan {

struct SampleRun {
    /// The folder that the inputs' sources are relative to.
    std::string root;
    std::vector<jobs::PendingInput> inputs;
    /// For each input, the frames to take from its start, after sub-sampling.
    std::vector<int64_t> framesPerVideo;
};

inline std::filesystem::path sampleRowsIn(const std::filesystem::path& folder) {
    return folder / "rows";
}

/// Writes sampleRowsIn(folder), and saves no picture. Gives the failures and warnings, in sentences. Throws
/// what a job fails with.
std::vector<std::string> runSampleHere(jobs::JobSettings settings, const std::filesystem::path& dataFolder,
                                       const SampleRun& run, const std::filesystem::path& folder);

}  // namespace framemill::plan

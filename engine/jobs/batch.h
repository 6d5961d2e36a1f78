#pragma once
// A batch of Data Staging, as plain values. To work with one, see staging.h.

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/files.h"
#include "engine/jobs/job_settings.h"
#include "engine/media/input_listing.h"

namespace framemill::jobs {

/// The names of a job's stages. Each yields the batch `<job id>-<stage>`.
constexpr std::string_view processingStage = "processing";
constexpr std::string_view exportStage = "export";
std::string outputBatchId(const std::string& jobId, std::string_view stage);

/// How long Framemill holds what can be had again: a staged batch, and the archive of a job's results.
constexpr std::chrono::days batchLifetime(7);

/// Times are as in JobSummary.
struct Batch {
    std::string id;
    std::string name;
    /// "images" or "videos" if it was staged; "mixed" or "archives" if a job made it.
    std::string contentType;
    int64_t created = 0;
    /// 0 if it is kept or a job's. A batch that an unfinished job needs outlives this.
    int64_t expires = 0;
    /// Empty for a staged batch.
    std::string jobId;

    bool isOutput() const { return !jobId.empty(); }
    bool isCompressed() const { return contentType == "archives"; }
    std::string_view type() const { return isOutput() ? "multipart-batch" : "simple-batch"; }
};

struct BatchPart {
    /// Empty for the one part of a staged batch.
    std::string name;
    std::string description;
    std::string contentType;
    /// In byte order of their names. For a compressed batch, what its archive holds.
    std::vector<NamedFile> files;
};

/// "images" or "videos".
std::string contentTypeOf(media::MediaKind kind);

/// The label in a job's settings that holds the id of the batch that it was given.
constexpr const char* batchLabel = "batch_id";
/// That id; empty if the job was given a path.
std::string inputBatchOf(JobSettings settings);

}  // namespace framemill::jobs

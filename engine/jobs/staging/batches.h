#pragma once

// Data Staging: named sets of files, kept in the job store. A staged batch points to a user's files or holds
// downloaded ones; a job's two output batches are views of its output folder. Throughout engine/staging, a
// request that cannot be met throws Refusal, and a failing disk StorageError.

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/files.h"
#include "engine/base/os/file_lock.h"
#include "engine/jobs/store/job_store.h"

namespace framemill::jobs {

/// The names of a job's stages. Each yields the batch `<job id>-<stage>`.
constexpr std::string_view processingStage = "processing";
constexpr std::string_view exportStage = "export";
std::string outputBatchId(const std::string& jobId, std::string_view stage);

/// Times are as in JobSummary.
struct Batch {
    std::string id;
    std::string name;
    /// "images" or "videos" if it was staged; "mixed" or "archives" if a job made it.
    std::string contentType;
    int64_t created = 0;
    /// 0 if it is kept. A batch that an unfinished job needs outlives this.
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

/// Newest first.
std::vector<Batch> listBatches(JobStore& store);
std::optional<Batch> findBatch(JobStore& store, const std::string& id);
Batch getBatch(JobStore& store, const std::string& id);

/// The parts of these names, or all. An output batch has the files that exist at this moment.
std::vector<BatchPart> partsOf(JobStore& store, const Batch& batch,
                               const std::vector<std::string>& names = {});

/// Exempts a batch from expiry, or ends that. A job's output batches share their files, so both stay while
/// either is kept.
void keepBatch(JobStore& store, const std::string& id, bool isKept);

struct Deletion {
    std::vector<std::string> batchIds;
    /// The job's output folder, if that went with them.
    std::filesystem::path results;
};

/// Lets a batch expire now, with the one that shares its files. Refuses if that one is kept.
Deletion deleteBatch(JobStore& store, const std::string& id);
/// deleteJob(), unless another job that is unfinished reads its results.
void deleteJobWithBatches(JobStore& store, const std::string& jobId);
/// Removes the batches whose time is over and that no unfinished job needs. Only files that Framemill put
/// into the data folder are deleted.
void expireBatches(JobStore& store);

// What follows is for engine/staging itself.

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

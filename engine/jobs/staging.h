#pragma once
// Data Staging: named sets of files, kept in the job store. A staged batch points to a user's files or holds
// downloaded ones; a job's two output batches are views of its output folder. A request that cannot be met
// throws Refusal, and a failing disk StorageError.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/downloads.h"
#include "engine/jobs/batch.h"
#include "engine/jobs/jobs.h"
#include "engine/jobs/webhook.h"

namespace framemill::jobs {

/// Newest first.
std::vector<Batch> listBatches(JobStore& store);
std::optional<Batch> findBatch(JobStore& store, const std::string& id);
Batch getBatch(JobStore& store, const std::string& id);

/// The parts of these names, or all. An output batch has the files that exist at this moment.
std::vector<BatchPart> partsOf(JobStore& store, const Batch& batch,
                               const std::vector<std::string>& names = {});

/// The room that a batch takes in the data folder: its downloads, its job's results, or their archive.
int64_t storedBytesOf(JobStore& store, const Batch& batch);

/// Exempts a batch from expiry, or ends that. Results never expire, but keeping one of a job's batches
/// keeps their archive, and guards the other against deleteBatch().
void keepBatch(JobStore& store, const std::string& id, bool isKept);

struct Deletion {
    std::vector<std::string> batchIds;
    /// The job's output folder, if that went with them.
    std::filesystem::path results;
};

/// Removes a batch, with the one that shares its files. Refuses if that one is kept.
Deletion deleteBatch(JobStore& store, const std::string& id);
/// deleteJob(), unless another job that is unfinished reads its results.
void deleteJobWithBatches(JobStore& store, const std::string& jobId);
/// Removes the archives whose time is over, and such staged batches as no unfinished job needs. Results and
/// the user's files are never touched.
void expireBatches(JobStore& store);

/// Does what time or a reboot has left undone: starts the delivery of notifications, expires batches, and
/// corrects the job.json of jobs that were killed.
void catchUp(JobStore& store);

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

struct BatchInput {
    std::string batchId;
    /// Needed for a job's output batch only.
    std::string partName;
    media::MediaKind kind = media::MediaKind::Image;
};

/// submitJob() with the batch's files in place of `settings.input`.
std::string submitBatchJob(JobStore& store, const BatchInput& input, JobSettings settings,
                           IfOutputExists existing = IfOutputExists::ContinueOrRefuse);

// Putting files into a batch. A new id makes a batch; a known one adds to it and renews its life.

struct Ingest {
    /// 1 to 64 of `a-z 0-9 _ -`.
    std::string batchId;
    /// For display. Default: the id.
    std::string batchName;
    media::MediaKind kind = media::MediaKind::Image;
    bool keepsBatch = false;
    /// Made up if empty.
    std::string id;
    Webhook webhook;
    /// Roboflow's categories `ingest-status` and `files-status`.
    bool notifiesOfIngest = true;
    bool notifiesOfFiles = false;
};

struct IngestFailure {
    std::string type;
    std::string fileName;
    std::string reason;
};

struct IngestReport {
    std::string id;
    /// The ingest's files that are in the batch now.
    std::vector<std::string> files;
    std::vector<IngestFailure> failures;
    /// What was passed over, for a person to read.
    std::vector<std::string> notes;

    /// The failures as a JSON list.
    std::string failuresAsJson() const;
};

/// Stages a folder's images or videos where they are. Refuses all if the batch has another file of one's
/// name.
IngestReport ingestFolder(JobStore& store, Ingest ingest, const std::filesystem::path& folder,
                          bool isRecursive);

/// Downloads what a JSONL file of `{"name", "url"}` lists; `references` is its path or its https URL. The
/// same ingest again fetches what is missing. `progress` is given the files ended and their total, and may
/// throw.
IngestReport ingestReferences(JobStore& store, Ingest ingest, const std::string& references,
                              DownloadLimits limits, const std::function<void(int64_t, int64_t)>& progress);

/// A compact JSON object for each ingest into a batch, oldest first, with the fields of Roboflow's shards.
std::vector<std::string> listIngests(JobStore& store, const std::string& batchId);

/// Stages a folder and all below it, in a batch for each kind of file that it has, named after it. The same
/// folder again renews them. Gives their ids.
std::vector<std::string> stageFolder(JobStore& store, const std::filesystem::path& folder);

// Getting files out of a batch. A compressed batch gets its archive when that is first asked for.

/// A compact JSON object for each file of these parts, or of all, with Roboflow's fields.
std::vector<std::string> listBatchContent(JobStore& store, const std::string& id,
                                          const std::vector<std::string>& partNames = {});

struct BatchExport {
    std::string batchId;
    std::filesystem::path target;
    /// All if empty.
    std::vector<std::string> partNames;
    /// Copy every file anew, and replace whatever is in the way.
    bool overridesExisting = false;
    /// Give a compressed batch's archive rather than the files in it.
    bool keepsArchives = false;
};

struct BatchExportReport {
    int64_t copied = 0;
    int64_t alreadyThere = 0;
};

/// Copies each part to `<target>/<part>`. The same export again copies only what is missing or has changed.
/// `progress` may be empty; it is given the files done and their total.
BatchExportReport exportBatch(JobStore& store, const BatchExport& request,
                              const std::function<void(int64_t, int64_t)>& progress = {});

}  // namespace framemill::jobs

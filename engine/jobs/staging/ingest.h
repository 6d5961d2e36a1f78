#pragma once

// Putting files into a batch. A new id makes a batch; a known one adds to it and renews its life.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "engine/base/downloads.h"
#include "engine/jobs/notifications.h"

namespace framemill::jobs {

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

}  // namespace framemill::jobs

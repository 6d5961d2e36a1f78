#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/jobs/batch.h"
#include "engine/jobs/job_store.h"

namespace framemill::jobs {

struct IngestRecord {
    std::string id;
    /// As in JobSummary.
    int64_t time = 0;
    bool isFinished = false;
    int64_t files = 0;
    /// A JSON list, as `failed_files` in a notification.
    std::string failures;
};

/// The batches of a store: those that were staged, and two for each job. Throws StorageError.
class BatchRecords {
public:
    explicit BatchRecords(JobStore& store) : m_store(store) {}

    /// Newest first.
    std::vector<Batch> list() const;
    std::optional<Batch> find(const std::string& id) const;
    /// Those of a staged batch, in byte order of their names.
    std::vector<NamedFile> filesOf(const std::string& id) const;
    /// Oldest first.
    std::vector<IngestRecord> ingestsOf(const std::string& id) const;
    /// Whether that very one of the job's two batches is kept.
    bool isOutputKept(const std::string& jobId, const std::string& id) const;

    /// Creates a staged batch, or renews its life. An empty `name` leaves the old one, or is the id.
    void renew(const std::string& id, const std::string& name, media::MediaKind kind, bool keeps);
    /// These replace what has the same id or name.
    void addIngest(const std::string& id, const IngestRecord& ingest);
    void addFiles(const std::string& id, const std::map<std::string, std::filesystem::path>& files);
    void setKept(const Batch& batch, bool isKept);
    /// A job's two batches go together, and come back when it runs again.
    void remove(const Batch& batch);

private:
    Database& database() const { return m_store.database(); }

    JobStore& m_store;
};

}  // namespace framemill::jobs

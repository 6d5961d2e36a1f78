#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "engine/base/os/disk_watch.h"
#include "engine/jobs/runner/shards/attempt.h"
#include "engine/jobs/runner/worker/worker_process.h"
#include "engine/jobs/store/ledger.h"
#include "engine/results/output_folder.h"

namespace framemill::jobs {

/// Takes what a round's tasks have written into their job, as a worker of its own would have committed it.
/// It may be cut off anywhere, since a piece that is read twice counts once. Needs the job's claim, and rows
/// that are not lost. Throws StorageError.
class Merger {
public:
    Merger(const JobRecord& job, Manifest manifest);

    /// Takes a bounded amount of what is new, and says whether more is waiting.
    bool takeNews();
    void takeEverything();

    /// Whether any attempt that has begun has not reported its end.
    bool hasOpenAttempts() const;
    /// The latest error that ended an attempt.
    const std::optional<WorkerProcess::Ending>& error() const { return m_error; }

private:
    /// What one look at all shards has found.
    struct Pass {
        bool hasNews = false;
        bool isBehind = false;
        double seconds = 0;
    };

    void takeShard(int shard, Pass& pass);
    bool catchUpWith(const Attempt& attempt, const AttemptStatus& status, MergeCursor& cursor, Pass& pass);
    void giveUpIfDeleted(const Attempt& attempt, int shard);
    void addEntry(JournalEntry entry, int64_t shard, Checkpoint& whole);
    void noteEnding(const AttemptStatus& status, int64_t shard, Checkpoint& whole);
    void commit(const Attempt& attempt, Checkpoint checkpoint);
    void takeSavedFiles(const Attempt& attempt, const std::vector<Piece>& pieces) const;
    int64_t appendRows(const Attempt& attempt, std::vector<Piece>& pieces) const;
    void saveCursors() const;

    JobRecord m_job;
    Manifest m_manifest;
    Ledger m_ledger{m_job};
    results::OutputFolder m_output{m_job.summary().output};
    DiskWatch m_inputDisk{m_manifest.inputRoot};
    /// By shard and attempt.
    std::map<std::pair<int64_t, int64_t>, MergeCursor> m_cursors;
    /// Those that an attempt has finished, and that were taken in full. Only the last look includes them.
    std::set<int64_t> m_settledShards;
    std::set<std::string> m_notes;
    std::optional<WorkerProcess::Ending> m_error;
};

/// By the job's records. It may read every shard's inputs. Throws StorageError.
std::vector<int> unfinishedShards(const JobRecord& job, const Manifest& manifest);

}  // namespace framemill::jobs

#pragma once

// Every worker that takes up a shard makes an *attempt*, in a folder that no other writes to. So nothing
// needs a lock, and a worker that was thought dead can do no harm. A piece counts if it goes on just where
// its input stands; what a second attempt repeats is thereby left out.

#include <filesystem>
#include <map>
#include <memory>
#include <vector>

#include "engine/jobs/runner/shards/manifest.h"
#include "engine/jobs/runner/shards/records.h"

namespace framemill::jobs {

/// The files of an attempt. Throws StorageError.
class Attempt {
public:
    Attempt(const Manifest& manifest, int shard, int number);
    /// With a number above all that exist.
    static Attempt begin(const Manifest& manifest, int shard);
    /// Oldest first.
    static std::vector<Attempt> allOf(const Manifest& manifest, int shard);

    int number() const { return m_number; }
    /// It is laid out as a job's output folder is, and pictures are saved there before they are published.
    const std::filesystem::path& folder() const { return m_folder; }
    std::filesystem::path rows() const { return m_folder / "rows"; }

    /// The entries from `offset` on whose rows are there, up to about `mostBytes`. Moves `offset` past them.
    std::vector<JournalEntry> readJournal(int64_t& offset, int64_t mostBytes) const;
    /// For one process at a time, and never again after an error.
    void append(const JournalEntry& entry) const;

    AttemptStatus status() const;
    void setStatus(const AttemptStatus& status) const;

private:
    int m_number;
    std::filesystem::path m_folder;
};

/// What is left of a shard after all attempts so far.
class ShardProgress {
public:
    /// `counted` hears of each piece of those attempts that counts. Throws StorageError.
    ShardProgress(const Manifest& manifest, int shard,
                  const std::function<void(const Attempt&, const Piece&)>& counted = {});

    bool isDone() const { return m_pending.empty(); }
    int64_t rows() const { return m_rows; }
    std::vector<PendingInput> pendingAfter(const std::string& path, int limit) const;
    /// Whether it counts.
    bool add(const Piece& piece);
    /// The piece that gives up on an input; none if that is finished.
    std::vector<Piece> givingUp(Failure failure) const;

private:
    std::map<std::string, PendingInput> m_pending;
    int64_t m_rows = 0;
};

/// Hears of each input that a shard was given, as it stood then. Throws StorageError.
void forEachInputOf(const Manifest& manifest, int shard, const std::function<void(PendingInput)>& visit);

/// Whether any file of a shard exists for this machine. Throws StorageError.
bool seesAnyInputOf(const Manifest& manifest, int shard);

/// For the worker of the attempt in that folder. Throws Refusal and StorageError.
std::unique_ptr<WorkRecords> openAttemptRecords(const std::filesystem::path& attempt);

}  // namespace framemill::jobs

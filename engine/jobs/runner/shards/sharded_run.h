#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "engine/jobs/runner/shards/merger.h"
#include "engine/jobs/runner/shards/scheduler.h"

namespace framemill::jobs {

/// Does what is left of a job through a scheduler's tasks. When they have all ended and work is still left,
/// whatever became of it, that is the next round. Needs the job's claim. Throws Error.
class ShardedRun {
public:
    ShardedRun(JobRecord job, std::unique_ptr<Scheduler> scheduler);
    ShardedRun(const ShardedRun&) = delete;
    /// Leaves no task behind.
    ~ShardedRun();

    /// Waits for about `timeout`.
    void wait(std::chrono::milliseconds timeout);
    /// Takes in what the tasks have done meanwhile, and gives the ending once there is one.
    std::optional<WorkerProcess::Ending> advance();
    /// Stops the tasks, and keeps what they have done.
    void closeRound();

private:
    using Clock = std::chrono::steady_clock;

    void openRound();
    std::optional<WorkerProcess::Ending> concludeRound();
    bool isDone() const;

    JobRecord m_job;
    std::unique_ptr<Scheduler> m_scheduler;
    Site m_site = m_scheduler->site();
    Manifest m_manifest;
    /// While a round is open.
    std::optional<Merger> m_merger;
    bool m_hasTasks = false;
    Clock::time_point m_nextMerge;
    JobSummary m_atOpening;
    int m_idleRounds = 0;
};

/// Closes the round that an earlier run left open, and keeps what its tasks have done. It must come before
/// the job's inputs are listed anew. Needs the job's claim. Throws StorageError.
void closeAbandonedRound(const JobRecord& job);

/// Closes a round that is merged in full. It leaves Manifest::finishedFile() for commands that are repeated.
/// Throws StorageError.
void finishRound(const Manifest& manifest);

/// Stops the tasks of a job that is to be forgotten, and removes their files.
void discardRounds(const JobRecord& job);

}  // namespace framemill::jobs

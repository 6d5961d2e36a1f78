#pragma once

#include <chrono>
#include <memory>
#include <optional>

#include "engine/jobs/runner/shards/attempt.h"
#include "engine/jobs/runner/worker/crash_recovery.h"

namespace framemill::jobs {

/// The supervisor of one shard: starts a worker on what is left of it, replaces one that dies, and reports
/// its time and its end in the attempt's status. It stops once its round is closed. Errors become its ending.
class ShardTask {
public:
    using Ending = WorkerProcess::Ending;

    /// `gpu` is as for WorkerProcess.
    ShardTask(Manifest manifest, int shard, std::string gpu = {});

    /// Waits up to `timeout` for news, and gives the ending once there is one. That is never a crash that
    /// could be recovered from.
    const std::optional<Ending>& poll(std::chrono::milliseconds timeout);
    /// The worker is killed unless it has stopped a second later.
    void askToStop();

private:
    using Clock = std::chrono::steady_clock;

    void begin();
    void requireInputs() const;
    void requireRunnableJob() const;
    void startWorker(int halvings, const WorkerProcess::Activity& suspects);
    void watch(std::chrono::milliseconds timeout);
    void recoverFrom(const Ending& crash);
    void report(const std::optional<Ending>& ending);

    Manifest m_manifest;
    int m_shard;
    std::string m_gpu;
    CrashRecovery m_recovery;
    std::optional<Attempt> m_attempt;
    std::unique_ptr<WorkerProcess> m_worker;
    Clock::time_point m_attemptStart = Clock::now();
    Clock::time_point m_lastReport;
    std::optional<Clock::time_point> m_killTime;
    std::optional<Ending> m_ending;
};

}  // namespace framemill::jobs

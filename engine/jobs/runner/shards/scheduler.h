#pragma once

#include <chrono>
#include <memory>
#include <string>
#include <vector>

#include "engine/jobs/runner/shards/splitting.h"

namespace framemill::jobs {

/// Runs a task for each shard of a round. Whether a task did its work is known from its files alone.
/// Throws Error.
class Scheduler {
public:
    virtual ~Scheduler() = default;

    virtual Site site() const = 0;
    /// Of one round at a time.
    virtual void start(const Manifest& manifest) = 0;
    /// Waits for about `timeout`, and says whether any task may still be waiting or running.
    virtual bool wait(std::chrono::milliseconds timeout) = 0;
    /// Tells the tasks to stop, and starts no more. Call wait() to give them time.
    virtual void cancel() = 0;
};

/// One process at a time on each of these GPUs, as chooseGpus() names them.
std::unique_ptr<Scheduler> makeGpuScheduler(const JobSettings& settings, std::vector<std::string> gpus);

/// An array for each round. What Slurm says of it goes to the job's log.
std::unique_ptr<Scheduler> makeSlurmScheduler(const JobRecord& job);
bool areSlurmCommandsInPath();

/// Throws Refusal unless Slurm is installed and the job's options for it are acceptable.
void requireSlurm(const JobSettings& settings);
/// Cancels the array of a round, whoever submitted it. Never throws.
void cancelSlurmArray(const Manifest& manifest);

}  // namespace framemill::jobs

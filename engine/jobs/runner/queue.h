#pragma once

#include <filesystem>

namespace framemill::jobs {

class JobStore;

/// The first argument of the process that runs the queue; the data folder follows.
constexpr const char* queueArgument = "--internal-queue";

/// Runs queued jobs in order until none is left. Returns at once if another process is doing that.
void runQueue(const std::filesystem::path& dataFolder);

bool isQueueRunning(const JobStore& store);

}  // namespace framemill::jobs

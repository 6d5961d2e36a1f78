#pragma once

// Webhooks in Roboflow's format. A notification is a row, written in the transaction of the event that it
// tells of, and a process of its own delivers it. So it arrives at least once, and no job waits for a server.

#include <filesystem>

#include "engine/jobs/store/job_record.h"

namespace framemill::jobs {

/// Records how a run has ended and, unless that is a pause, what the job's webhook is to hear of it.
void finishJob(JobRecord job, const Outcome& outcome);

/// Makes sure that queued notifications are being delivered.
void startNotifier(JobStore& store);

/// `framemill <this> <data folder>` is runNotifier(), which returns once no notification is left.
constexpr const char* notifierArgument = "--internal-notifier";
void runNotifier(const std::filesystem::path& dataFolder);

}  // namespace framemill::jobs

#pragma once

#include <memory>
#include <vector>

#include "engine/jobs/runner/claim.h"
#include "engine/jobs/runner/worker/worker_process.h"

namespace framemill::jobs {

struct Manifest;

/// The worker for supervise(); null for a job that runs on other machines. Throws Refusal if the job's GPUs
/// or its cluster are not to be had.
std::unique_ptr<WorkerProcess> startWorker(const JobSettings& settings,
                                           const std::filesystem::path& dataFolder);

/// Takes a claimed job, which has begun processing, through both stages to its next resting state. It
/// charges machine time, obeys requests, and replaces a worker that dies. Errors become the job's failure,
/// which is in the result even if the store could not take it.
JobSummary supervise(const Claim& claim, JobInputs inputs, const std::vector<LogRecord>& notes,
                     std::unique_ptr<WorkerProcess> worker, const RunObserver& observer);

/// The same for a job whose shards somebody else has run: see mergeShards().
JobSummary superviseMerge(const Claim& claim, const Manifest& manifest, const RunObserver& observer);

Outcome pausedOutcome();
Outcome abortedOutcome();

}  // namespace framemill::jobs

#pragma once

// Jobs as Roboflow's Batch Processing shows them: fed by a batch, and in stages that each yield one.

#include <cstdint>
#include <string>
#include <vector>

#include "engine/jobs/jobs.h"

namespace framemill::jobs {

struct BatchInput {
    std::string batchId;
    /// Needed for a job's output batch only.
    std::string partName;
    media::MediaKind kind = media::MediaKind::Image;
};

/// submitJob() with the batch's files in place of `settings.input`.
std::string submitBatchJob(JobStore& store, const BatchInput& input, JobSettings settings,
                           IfOutputExists existing = IfOutputExists::ContinueOrRefuse);

/// The id of the batch that a job was given; empty if it was given a path.
std::string inputBatchOf(const JobRecord& job);

/// A stage of a job's latest run. Its tasks are the job's chunks, or the one export.
struct Stage {
    std::string name;
    /// Empty once it has expired.
    std::string outputBatch;
    /// As in JobSummary.
    int64_t started = 0;
    JobState state = JobState::Queued;
    /// From 0 to 1.
    double progress = 0;
    int64_t waitingTasks = 0;
    int64_t runningTasks = 0;
    int64_t succeededTasks = 0;
    /// Finished, with a failure.
    int64_t failedTasks = 0;
};

std::vector<Stage> stagesOf(const JobRecord& job, const JobSummary& summary);

struct FailureGroup {
    std::string cause;
    std::string firstMessage;
    int64_t count = 0;
};

/// By cause, the most frequent first.
std::vector<FailureGroup> groupFailures(const JobRecord& job);

}  // namespace framemill::jobs

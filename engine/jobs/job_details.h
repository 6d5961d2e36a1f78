#pragma once
// What a job has done, for people and programs to read. These throw as JobStore does.

#include <cstdint>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

#include "engine/base/cause.h"
#include "engine/jobs/batch.h"
#include "engine/jobs/job_store.h"

namespace framemill::results {
class ResultSet;
}

namespace framemill::jobs {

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

struct FailureGroup {
    Cause cause;
    std::string firstMessage;
    int64_t count = 0;
};

/// All that the store knows of a job.
struct JobDetails {
    JobSummary summary;
    JobSettings settings;
    /// Empty unless its input is a batch.
    std::string batchId;
    std::vector<Stage> stages;
    std::vector<Chunk> chunks;
    Findings findings;
    std::vector<ThroughputSample> throughput;
    std::vector<std::pair<std::string, double>> stepSeconds;
    /// By cause, the most frequent first.
    std::vector<FailureGroup> failureGroups;
    /// The first few hundred of each cause, each with where its file is.
    std::vector<std::pair<Failure, std::filesystem::path>> failures;
    /// Those after the record that was named.
    std::vector<LogRecord> newLogs;
};

/// It reads the record of every input.
JobDetails readJobDetails(JobStore& store, const std::string& id, int64_t afterLogId = 0);

/// `processing` and `export`, as Roboflow's Batch Processing shows them.
std::vector<Stage> stagesOf(JobStore& store, const JobSummary& job);

/// The contents of job.json, as compact JSON.
std::string reportOf(JobStore& store, const JobSummary& job);

/// `jobOrPath` is the id of a job in `dataFolder`, an output folder, or a file of rows. The job of a folder
/// need not be known there. `movedInput`, if given, is where the job's input is now.
results::ResultSet openResults(const std::filesystem::path& dataFolder, const std::string& jobOrPath,
                               const std::filesystem::path& movedInput = {});

}  // namespace framemill::jobs

#pragma once

#include <string>
#include <utility>
#include <vector>

#include "engine/jobs/staging/batch_jobs.h"
#include "engine/jobs/store/ledger.h"
#include "engine/workflow/problems.h"

namespace framemill::ui {

/// What keeps a stopped job from going on.
struct Obstacles {
    bool isInputMissing = false;
    bool isOutputMissing = false;
    std::vector<std::string> missingModels;
    std::vector<Problem> problems;
};

/// All that a job's page shows, read at one time.
struct JobDetails {
    jobs::JobSummary summary;
    jobs::JobSettings settings;
    /// Empty unless its input is a batch.
    std::string batchId;
    std::vector<jobs::Stage> stages;
    std::vector<jobs::Chunk> chunks;
    jobs::Findings findings;
    std::vector<jobs::ThroughputSample> throughput;
    std::vector<std::pair<std::string, double>> stepSeconds;
    std::vector<jobs::FailureGroup> failureGroups;
    /// The first few hundred of each cause, each with where its file is.
    std::vector<std::pair<jobs::Failure, std::filesystem::path>> failures;
    /// Those after the record that was named.
    std::vector<jobs::LogRecord> newLogs;
    Obstacles obstacles;
};

/// Not for the window's thread. Throws as JobStore and JobRecord do.
JobDetails readJobDetails(const std::filesystem::path& dataFolder, const std::string& id, int64_t afterLogId);

}  // namespace framemill::ui

#include "engine/jobs/job_details.h"

#include <algorithm>

#include "engine/jobs/runner/export_stage.h"
#include "engine/jobs/store/batch_records.h"
#include "engine/jobs/store/ledger.h"

namespace framemill::jobs {
namespace {

constexpr int mostFailuresOfACause = 200;

Stage processingOf(const JobSummary& summary, const std::vector<Chunk>& chunks) {
    Stage stage{.name = std::string(processingStage), .started = summary.processingStarted};
    stage.state = summary.exportStarted != 0 && isActive(summary.state) ? JobState::Done : summary.state;
    stage.progress = summary.progress;
    const bool isRunning = isActive(stage.state) && stage.state != JobState::Queued;
    for (const Chunk& chunk : chunks)
        if (chunk.finished == chunk.inputs)
            ++(chunk.failed > 0 ? stage.failedTasks : stage.succeededTasks);
        else if (isRunning && (chunk.progress > 0 || stage.runningTasks == 0))
            ++stage.runningTasks;
        else
            ++stage.waitingTasks;
    return stage;
}

Stage exportOf(const JobSummary& summary) {
    Stage stage{.name = std::string(exportStage), .started = summary.exportStarted};
    if (summary.exportStarted == 0) {
        stage.waitingTasks = 1;
    } else if (isActive(summary.state)) {
        stage.state = JobState::Running;
        stage.runningTasks = 1;
    } else if (summary.cause == Cause::Killed || summary.cause == Cause::DiskFull ||
               summary.cause == Cause::StorageFailed) {
        stage.state = summary.state;
        stage.failedTasks = 1;
    } else {
        stage.state = JobState::Done;
        stage.progress = 1;
        stage.succeededTasks = 1;
    }
    return stage;
}

std::vector<Stage> stagesWith(JobStore& store, const JobSummary& job, const std::vector<Chunk>& chunks) {
    std::vector<Stage> stages{processingOf(job, chunks), exportOf(job)};
    for (Stage& stage : stages)
        if (const auto batch = BatchRecords(store).find(outputBatchId(job.id, stage.name));
            batch && batch->isOutput())
            stage.outputBatch = batch->id;
    return stages;
}

void readFailures(const Ledger& ledger, JobDetails& details) {
    std::vector<FailureGroup>& groups = details.failureGroups;
    ledger.forEachFailure([&](const Failure& failure) {
        auto group = std::ranges::find(groups, failure.cause, &FailureGroup::cause);
        if (group == groups.end()) group = groups.insert(group, {failure.cause, failure.message});
        if (++group->count <= mostFailuresOfACause) details.failures.emplace_back(failure, "");
    });
    std::ranges::stable_sort(groups, std::greater(), &FailureGroup::count);
    const std::filesystem::path root = ledger.inputRoot();
    for (auto& [failure, file] : details.failures) file = root / ledger.sourceOf(failure.path);
}

}  // namespace

JobDetails readJobDetails(JobStore& store, const std::string& id, int64_t afterLogId) {
    const JobRecord job(store, id);
    const Ledger ledger(job);
    JobDetails details{.summary = job.summary(),
                       .settings = job.settings(),
                       .chunks = ledger.chunks(),
                       .findings = ledger.findings(),
                       .throughput = job.throughput(),
                       .stepSeconds = job.stepSeconds(),
                       .newLogs = job.logs(afterLogId)};
    details.batchId = inputBatchOf(details.settings);
    details.stages = stagesWith(store, details.summary, details.chunks);
    readFailures(ledger, details);
    return details;
}

std::vector<Stage> stagesOf(JobStore& store, const JobSummary& job) {
    return stagesWith(store, job, Ledger({store, job.id}).chunks());
}

std::string reportOf(JobStore& store, const JobSummary& job) {
    return jobReport({store, job.id}, job);
}

}  // namespace framemill::jobs

#include "engine/jobs/staging/batch_jobs.h"

#include <algorithm>

#include "engine/jobs/staging/batches.h"
#include "engine/jobs/store/ledger.h"

namespace framemill::jobs {
namespace {

constexpr const char* batchLabel = "batch_id";

void requireFreeOutputIds(JobStore& store, const std::string& jobId) {
    for (const std::string_view stage : {processingStage, exportStage})
        if (const auto batch = findBatch(store, outputBatchId(jobId, stage)); batch && !batch->isOutput())
            throw Refusal("The job's results would be the batch '" + batch->id +
                          "', which exists already. Choose another --job-id.");
}

BatchPart partToProcess(JobStore& store, const Batch& batch, const BatchInput& input) {
    std::vector<std::string> names;
    if (!input.partName.empty()) names.push_back(input.partName);
    const std::string wanted = contentTypeOf(input.kind);
    for (BatchPart& part : partsOf(store, batch, names))
        if (part.contentType == wanted && !part.files.empty()) return std::move(part);
    std::string remedy = "Stage some in it first.";
    if (batch.isOutput())
        remedy =
            "What a job has saved is in the parts image-outputs and video-outputs of its processing batch.";
    else if (batch.contentType != wanted)
        remedy = "Use process-" + batch.contentType + "-with-workflow.";
    throw Refusal("The batch '" + batch.id + "' has no " + wanted + " to process. " + remedy);
}

Stage processingOf(const JobRecord& job, const JobSummary& summary) {
    Stage stage{.name = std::string(processingStage), .started = summary.processingStarted};
    stage.state = summary.exportStarted != 0 && isActive(summary.state) ? JobState::Done : summary.state;
    stage.progress = summary.progress;
    const bool isRunning = isActive(stage.state) && stage.state != JobState::Queued;
    for (const Chunk& chunk : Ledger(job).chunks())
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
    } else if (summary.cause == "killed" || summary.cause == "disk_full" ||
               summary.cause == "storage_failed") {
        stage.state = summary.state;
        stage.failedTasks = 1;
    } else {
        stage.state = JobState::Done;
        stage.progress = 1;
        stage.succeededTasks = 1;
    }
    return stage;
}

}  // namespace

std::string submitBatchJob(JobStore& store, const BatchInput& input, JobSettings settings,
                           IfOutputExists existing) {
    // Held until the job is in the store, which then keeps the batch from expiring.
    const FileLock lock = lockBatch(store, getBatch(store, input.batchId).id);
    const Batch batch = getBatch(store, input.batchId);
    if (!settings.id.empty()) requireFreeOutputIds(store, settings.id);
    if (batch.isOutput() && batch.jobId == settings.id)
        throw Refusal("A job cannot process its own output. Choose another --job-id.");
    const std::optional<FileLock> outputLock =
        batch.isOutput() ? std::optional(lockOutput(store, batch)) : std::nullopt;

    settings.input = writeBatchInputs(store, batch, partToProcess(store, batch, input));
    settings.inputIsList = true;
    settings.labels[batchLabel] = batch.id;
    return submitJob(store, std::move(settings), existing);
}

std::string inputBatchOf(const JobRecord& job) {
    return job.settings().labels[batchLabel];
}

std::vector<Stage> stagesOf(const JobRecord& job, const JobSummary& summary) {
    std::vector<Stage> stages{processingOf(job, summary), exportOf(summary)};
    for (Stage& stage : stages)
        if (const auto batch = findBatch(job.store(), outputBatchId(job.id(), stage.name));
            batch && batch->isOutput())
            stage.outputBatch = batch->id;
    return stages;
}

std::vector<FailureGroup> groupFailures(const JobRecord& job) {
    std::vector<FailureGroup> groups;
    Ledger(job).forEachFailure([&](const Failure& failure) {
        const auto group = std::ranges::find(groups, failure.cause, &FailureGroup::cause);
        if (group == groups.end())
            groups.push_back({failure.cause, failure.message, 1});
        else
            ++group->count;
    });
    std::ranges::stable_sort(groups, std::greater(), &FailureGroup::count);
    return groups;
}

}  // namespace framemill::jobs

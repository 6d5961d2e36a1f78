
#include "engine/jobs/staging.h"
#include "engine/jobs/staging/batches.h"

namespace framemill::jobs {
namespace {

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

}  // namespace framemill::jobs

#include "engine/jobs/pipeline/resource_plan.h"

#include <algorithm>

#include "engine/base/os/machine.h"
#include "engine/base/units.h"
#include "engine/blocks/language/asking.h"
#include "engine/jobs/pipeline/saved_video.h"
#include "engine/jobs/prepared_job.h"
#include "engine/media/image_decoder.h"
#include "engine/media/video_reader.h"
#include "engine/models/gpu.h"

namespace framemill::jobs {
namespace {

constexpr int64_t mebibyte = 1 << 20;
/// A worker's stack, detections and rows.
constexpr int64_t workerBytes = 24 * mebibyte;
/// More decoded pixels than this make nothing faster.
constexpr int64_t mostBytesInFlight = 8192 * mebibyte, mostBytesInFlightOnGpu = 1536 * mebibyte;
/// By their footprint, which errs far on the safe side. Larger batches of a few pictures or more are no
/// faster.
constexpr int64_t mostModelBytesOnGpu = 5632 * mebibyte;
constexpr int fewPictures = 8;

/// A GPU wants large batches, and threads to spare for the work on the host that follows each. On the CPU
/// a batch gains nothing, so every core takes one image.
ResourcePlan fastestPlan(const MachineResources& machine, const Demand& demand) {
    ResourcePlan plan;
    if (machine.gpuMemory)
        plan = {.workers = std::clamp(machine.cores * 3 / 4, 2, 12),
                .batchItems = 32,
                .batchBytes = 200 * mebibyte,
                .modelBatch = 64};
    else
        plan = {.workers = machine.cores,
                .batchItems = 4,
                .batchBytes = 4 * mebibyte,
                .modelBatch = machine.cores};
    if (machine.gpuMemory && demand.savesImages) {
        // Each saves its batch picture by picture, and waits for the disk between them.
        plan.workers = std::clamp(machine.cores * 3 / 2, 2, 24);
        plan.batchBytes = 56 * mebibyte;
    }
    if (demand.requests > 0) {
        // Workers mostly wait for answers. In a batch, one item's failure would have the others asked again.
        plan.workers = std::max(plan.workers, demand.requests);
        plan.batchItems = 1;
    }
    if (demand.workers > 0) plan.workers = demand.workers;
    plan.imageDecoders = machine.imageDecoders;
    plan.decodeBatch = machine.decodeBatch;
    plan.videoReaders = machine.videoReaders;
    plan.threadsPerReader = std::clamp(machine.cores / 4, 1, 4);
    return plan;
}

/// Each video that is read fills one segment in memory, and each encoder holds one. Returns their bytes.
int64_t planVideoEncoding(ResourcePlan& plan, int cores, int64_t memory) {
    constexpr int enoughReaders = 4;
    const auto segments = int(std::clamp<int64_t>(memory / segmentBytes, 2, cores + enoughReaders));
    plan.videoReaders = std::min({plan.videoReaders, enoughReaders, segments / 2});
    plan.videoEncoders = std::min(cores, segments - plan.videoReaders);
    return std::min((plan.videoReaders + plan.videoEncoders) * segmentBytes, memory);
}

int half(int count) {
    return std::max(count / 2, 1);
}

}  // namespace

int ResourcePlan::itemsInFlight() const {
    return 2 * workers * batchItems + (imageDecoders + 1) * decodeBatch;
}

bool ResourcePlan::halve() {
    if (batchItems > 1 || modelBatch > 1 || decodeBatch > 1) {
        for (int* size : {&batchItems, &modelBatch, &decodeBatch}) *size = half(*size);
        batchBytes /= 2;
    } else if (workers > 1 || imageDecoders > 1 || videoReaders > 1 || videoEncoders > 1) {
        for (int* count : {&workers, &imageDecoders, &videoReaders, &videoEncoders}) *count = half(*count);
    } else {
        return false;
    }
    bytesInFlight /= 2;
    readerBytes /= 2;
    return true;
}

std::string ResourcePlan::describe() const {
    return formatCount(workers, "worker") + ", batches of up to " +
           std::to_string(std::max(batchItems, modelBatch));
}

ResourcePlan planResources(const MachineResources& machine, const Demand& demand) {
    ResourcePlan plan = fastestPlan(machine, demand);
    plan.workers = int(std::clamp<int64_t>(machine.hostMemory / 4 / workerBytes, 1, plan.workers));

    // Models get up to half of each kind of memory.
    models::ModelFootprint models = demand.modelFootprint(plan.modelBatch);
    while (plan.modelBatch > 1 &&
           (int64_t(models.hostBytes) > machine.hostMemory / 2 ||
            int64_t(models.gpuBytes) > machine.gpuMemory.value_or(0) / 2 ||
            (plan.modelBatch > fewPictures && int64_t(models.gpuBytes) > mostModelBytesOnGpu))) {
        plan.modelBatch = half(plan.modelBatch);
        models = demand.modelFootprint(plan.modelBatch);
    }

    // Of the rest, pixels get half, open videos a quarter, and a quarter covers what was misjudged. On the
    // CPU, a decoder's scratch space counts as one more copy.
    int64_t host =
        std::max<int64_t>(machine.hostMemory - int64_t(models.hostBytes) - plan.workers * workerBytes, 0);
    if (demand.savesVideo) host -= planVideoEncoding(plan, machine.cores, host / 4);
    int64_t room = host / (demand.imageCopies + 2);
    plan.readerBytes = host / 4;
    plan.largestItem = std::max(host, machine.hostMemory / 4);  // The models' share is only an estimate.
    if (machine.gpuMemory) {
        const int64_t gpu = std::max<int64_t>(*machine.gpuMemory - int64_t(models.gpuBytes), 0);
        room = demand.imageCopies > 0 ? std::min(gpu, host / demand.imageCopies) : gpu;
        plan.readerBytes = gpu / 4;
    }
    plan.bytesInFlight = std::min(room / 2, machine.gpuMemory ? mostBytesInFlightOnGpu : mostBytesInFlight);
    plan.batchBytes = std::min(plan.batchBytes, plan.bytesInFlight / 2);
    return plan;
}

MachineResources measureMachine(const PreparedJob& job, const media::ImageDecoder& decoder,
                                int64_t alreadyUsed) {
    MachineResources machine{.cores = usableCores(),
                             .hostMemory = availableMemory(),
                             .imageDecoders = decoder.preferredThreads(),
                             .decodeBatch = decoder.preferredBatchSize(),
                             .videoReaders = media::preferredVideoReaders(job.gpu())};
    if (const int64_t limit = job.settings().maxMemory; limit > 0)
        machine.hostMemory = std::clamp<int64_t>(limit - alreadyUsed, 0, machine.hostMemory);
    if (job.gpu()) machine.gpuMemory = int64_t(job.gpu()->memory().free);
    return machine;
}

Demand demandOf(PreparedJob& job) {
    Demand demand{.workers = job.settings().workersPerMachine,
                  .savesImages = job.settings().saveImageOutputs,
                  .savesVideo = job.settings().saveVideo};
    for (const Workflow::Step& step : job.workflow().steps) {
        if (const std::optional<blocks::Destination> destination = blocks::destinationOf(step))
            demand.requests = std::max(demand.requests, destination->mostRequests);
        // Slices and crops are views.
        if (!step.isUsed || step.type->shape != BlockShape::Single) continue;
        for (size_t output = 0; output < step.outputNames.size(); ++output)
            if (job.workflow().columns[step.firstColumn + output].kinds == kind::image) ++demand.imageCopies;
    }
    demand.modelFootprint = [&job](int modelBatch) {
        job.models().setMaxBatch(modelBatch);
        models::ModelFootprint total;
        for (const std::string& id : job.modelIds()) {
            const models::ModelFootprint model = job.models().footprint(id);
            total.hostBytes += model.hostBytes;
            total.gpuBytes += model.gpuBytes;
        }
        return total;
    };
    return demand;
}

}  // namespace framemill::jobs

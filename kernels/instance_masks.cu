#include "kernels/cuda_check.h"
#include "kernels/instance_masks.h"

namespace framemill {
namespace {

constexpr int threads = 128;

/// The last plan whose `start` is at most `position`, which skips those without work.
__device__ const MaskPlan& planAt(const MaskBatch& batch, int64_t MaskPlan::* start, int64_t position) {
    int low = 0, high = batch.planCount;
    while (high - low > 1) {
        const int middle = (low + high) / 2;
        (batch.plans[middle].*start <= position ? low : high) = middle;
    }
    return batch.plans[low];
}

__global__ void cellsKernel(const __grid_constant__ MaskHead head, MaskBatch batch) {
    const int64_t position = int64_t{blockIdx.x} * threads + threadIdx.x;
    if (position >= batch.cellCount) return;
    const MaskPlan plan = planAt(batch, &MaskPlan::firstCell, position);
    const auto cell = int(position - plan.firstCell);
    const float logit = head.logit(plan.image, plan.row, plan.x.cellStart + cell % plan.x.cells,
                                   plan.y.cellStart + cell / plan.x.cells);
    if (!isFinite(logit)) batch.notFinite[plan.image] = 1;
    batch.cells[position] = head.level(logit);
}

__global__ void wordsKernel(MaskBatch batch) {
    const int64_t position = int64_t{blockIdx.x} * threads + threadIdx.x;
    if (position >= batch.wordCount) return;
    const MaskPlan plan = planAt(batch, &MaskPlan::firstWord, position);
    const int firstPixel = int((position - plan.firstWord) % plan.wordsPerRow()) * 32;
    const MaskTaps down = plan.y.taps(int((position - plan.firstWord) / plan.wordsPerRow()));
    const float* cells = batch.cells + plan.firstCell;

    uint32_t word = 0;
    for (int bit = 0; bit < min(32, plan.x.pixels - firstPixel); ++bit) {
        const MaskTaps across = plan.x.taps(firstPixel + bit);
        float level = 0;
        for (int y = down.first; y < down.end; ++y) {
            float rowLevel = 0;
            for (int x = across.first; x < across.end; ++x)
                rowLevel += across.weight(x) * cells[y * plan.x.cells + x];
            level += down.weight(y) * rowLevel;
        }
        word |= uint32_t{level > 0.5F} << bit;
    }
    batch.words[position] = word;
}

}  // namespace

void computeMasks(const MaskHead& head, const MaskBatch& batch, cudaStream_t stream) {
    if (batch.wordCount == 0) return;
    cellsKernel<<<unsigned(ceilDiv(batch.cellCount, threads)), threads, 0, stream>>>(head, batch);
    wordsKernel<<<unsigned(ceilDiv(batch.wordCount, threads)), threads, 0, stream>>>(batch);
    checkCuda(cudaGetLastError());
}

}  // namespace framemill

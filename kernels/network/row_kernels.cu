#include "kernels/block_top_k.cuh"
#include "kernels/cuda_check.h"
#include "kernels/network/device.cuh"
#include "kernels/network/kernels.h"
#include "kernels/network/row_operations.h"

namespace framemill::network {
namespace {

constexpr int threads = 256;

struct WarpTeam {
    static constexpr int size = warpLanes;
    int lane;

    __device__ WarpTeam() : lane(threadIdx.x % warpLanes) {}

    template <class Combine>
    FM_INLINE float combine(float value, [[maybe_unused]] Combine operation) const {
#ifdef __CUDA_ARCH__
        for (int distance = size / 2; distance > 0; distance /= 2)
            value = operation(value, __shfl_xor_sync(allLanes, value, distance));
#endif
        return value;
    }
};

template <class Team>
__global__ void rowKernel(const __grid_constant__ Job<RowWise> job) {
    awaitPreviousKernel();
    const int row = blockIdx.x * (threads / Team::size) + threadIdx.x / Team::size;
    if (row < rowCount(job.operands)) Row(job.operands, blockIdx.y, row, Team{}).compute(job.operation);
}

/// For a few long rows that lie side by side, as the channels of a map do when it is averaged: a warp reads
/// across 32 rows, and the block's warps share out their length.
struct ColumnTeam {
    static constexpr int size = 32;
    int lane;

    __device__ ColumnTeam() : lane(threadIdx.y) {}

    template <class Combine>
    FM_INLINE float combine(float value, [[maybe_unused]] Combine operation) const {
#ifdef __CUDA_ARCH__
        float (&partials)[size][warpLanes] = scratch();
        __syncthreads();
        partials[lane][threadIdx.x] = value;
        __syncthreads();
        value = partials[0][threadIdx.x];
#pragma unroll 1
        for (int other = 1; other < size; ++other) value = operation(value, partials[other][threadIdx.x]);
#endif
        return value;
    }

    __device__ static auto scratch() -> float (&)[size][warpLanes] {
        __shared__ float partials[size][warpLanes];
        return partials;
    }
};

__global__ void __launch_bounds__(warpLanes* ColumnTeam::size)
    columnKernel(const __grid_constant__ Job<RowWise> job) {
    awaitPreviousKernel();
    // Spare threads must reach the barriers too, so they repeat the last row.
    const int row = min(globalThread(), rowCount(job.operands) - 1);
    Row(job.operands, blockIdx.y, row, ColumnTeam{}).compute(job.operation);
}

constexpr int groupsPerLane = 4;

/// A LayerNormalization whose row a warp can hold in registers.
__global__ void normalizationKernel(const __grid_constant__ Job<RowWise> job) {
    awaitPreviousKernel();
    const Operands& operands = job.operands;
    const int row = globalThread() / warpLanes;
    if (row >= rowCount(operands)) return;
    const int axis = operands.output.rank - 1;
    const int length = rowLength(operands);
    const Offsets start = locate(operands, axis, row);
    const WarpTeam team;
    FloatGroup groups[groupsPerLane];
    const auto forEachGroup = [&](auto action) {
#pragma unroll
        for (int index = 0; index < groupsPerLane; ++index) {
            const int column = (index * warpLanes + team.lane) * channelGroup;
            if (column < length) action(groups[index], column);
        }
    };
    const auto load = [&](int input, int offset, int column) {
        return FloatGroup::load(operands.inputs[input], blockIdx.y,
                                offset + column * operands.inputs[input].strides[axis]);
    };
    const auto mean = [&](auto term) {
        float sum = 0;
        forEachGroup([&](const FloatGroup& group, int /*column*/) {
#pragma unroll
            for (const float value : group.values) sum += term(value);
        });
        return team.combine(sum, [](float a, float b) { return a + b; }) / length;
    };

    forEachGroup([&](FloatGroup& group, int column) { group = load(0, start.first, column); });
    const float centre = mean([](float value) { return value; });
    const float factor = rsqrtf(mean([&](float value) { return (value - centre) * (value - centre); }) +
                                job.operation.epsilon);
    forEachGroup([&](FloatGroup& group, int column) {
        const FloatGroup scale = load(1, start.second, column);
        const FloatGroup shift = load(2, start.third, column);
#pragma unroll
        for (int i = 0; i < channelGroup; ++i)
            group.values[i] = (group.values[i] - centre) * factor * scale.values[i] + shift.values[i];
        group.store(operands.output, blockIdx.y, start.output + column);
    });
}

/// The bins of a YOLO box side.
constexpr int usualBins = 16;

/// An Expectation over FP32 rows that are short enough to be read once, into registers.
__global__ void expectationKernel(const __grid_constant__ Job<RowWise> job) {
    awaitPreviousKernel();
    const Operands& operands = job.operands;
    if (globalThread() >= operands.output.count()) return;
    const int axis = operands.output.rank - 1;
    const Offsets start = locate(operands, axis, globalThread());
    const float* logits = operands.inputs[0].elements<float>(blockIdx.y) + start.first;
    const float* weights = operands.inputs[1].elements<float>(blockIdx.y) + start.second;

    float values[usualBins];
    float top = -INFINITY;
#pragma unroll
    for (int bin = 0; bin < usualBins; ++bin) {
        values[bin] = logits[bin * operands.inputs[0].strides[axis]];
        top = fmaxf(top, values[bin]);
    }
    float total = 0;
    float weighted = 0;
#pragma unroll
    for (int bin = 0; bin < usualBins; ++bin) {
        const float share = __expf(values[bin] - top);
        total += share;
        weighted += share * weights[bin * operands.inputs[1].strides[axis]];
    }
    operands.output.store(blockIdx.y, start.output, weighted / total);
}

/// Of any type and stride. A dense row of floating-point numbers is read many at a time.
__device__ void offerRow(BlockTopK& selection, const Tensor& input, int start) {
    const int length = input.shape[input.rank - 1], stride = input.strides[input.rank - 1];
    if (stride == 1 && input.type == DataType::Float32)
        return selection.offerValues(input.elements<float>(blockIdx.y) + start, 0, length);
    if (stride == 1 && input.type == DataType::Float16)
        return selection.offerValues(input.elements<__half>(blockIdx.y) + start, 0, length);
    for (int first = 0; first < length; first += BlockTopK::threads) {
        const int index = first + threadIdx.x;
        selection.offerOwn(index < length ? rankKey(input.load(blockIdx.y, start + index * stride), index)
                                          : 0);
    }
}

__global__ void __launch_bounds__(BlockTopK::threads) topKKernel(const __grid_constant__ Job<TopK> job) {
    __shared__ BlockTopK::Scratch scratch;
    extern __shared__ RankKey keys[];
    awaitPreviousKernel();
    const Tensor& output = job.operands.output;
    const int axis = output.rank - 1;
    const Offsets start = locate(job.operands, axis, blockIdx.x);

    BlockTopK selection(scratch, keys, BlockTopK::capacityFor(output.shape[axis]));
    selection.start(output.shape[axis]);
    offerRow(selection, job.operands.inputs[0], start.first);
    selection.sort(selection.finish());
    for (int place = threadIdx.x; place < output.shape[axis]; place += BlockTopK::threads)
        output.store(blockIdx.y, start.output + place * output.strides[axis], indexOf(keys[place]));
}

}  // namespace

Launch prepareLaunch(const RowWise& operation, const Operands& operands, int images) {
    const Job<RowWise> job{operation, operands};
    const Tensor& input = operands.inputs[0];
    const int rows = rowCount(operands);
    const int length = rowLength(operands);
    const dim3 threadPerRow(ceilDiv(rows, threads), images);
    if (operation.function == RowFunction::Expectation && length == usualBins &&
        input.type == DataType::Float32 && operands.inputs[1].type == DataType::Float32)
        return {expectationKernel, job, threadPerRow, threads};
    const dim3 warpPerRow(ceilDiv(rows, threads / warpLanes), images);
    if (operation.function == RowFunction::LayerNormalization && FloatGroup::suits(operands) &&
        length <= groupsPerLane * warpLanes * channelGroup)
        return {normalizationKernel, job, warpPerRow, threads};
    // Neighbouring threads should read neighbouring elements: of one row if that is dense, else of many.
    if (length >= warpLanes && input.strides[input.rank - 1] == 1)
        return {rowKernel<WarpTeam>, job, warpPerRow, threads};
    if (length >= 4 * ColumnTeam::size && rows <= 4 * length)
        return {columnKernel, job, dim3(ceilDiv(rows, warpLanes), images), dim3(warpLanes, ColumnTeam::size)};
    return {rowKernel<TeamOfOne>, job, threadPerRow, threads};
}

Launch prepareLaunch(const TopK& operation, const Operands& operands, int images) {
    const int k = operands.output.shape[operands.output.rank - 1];
    return {topKKernel, Job<TopK>{operation, operands}, dim3(rowCount(operands), images), BlockTopK::threads,
            BlockTopK::allowKeys(topKKernel, k)};
}

}  // namespace framemill::network

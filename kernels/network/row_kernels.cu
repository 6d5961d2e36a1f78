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

/// Selects from one row with a block. An entry is a value's key followed by its inverted index, so no
/// two entries are equal and ties go to the lower index. The atomics only count, and fill a list that is
/// sorted afterwards.
class RowSelection {
public:
    static constexpr int threads = 1024;

    __device__ explicit RowSelection(const Operands& operands)
        : m_input(operands.inputs[0]),
          m_output(operands.output),
          m_axis(m_output.rank - 1),
          m_start(locate(operands, m_axis, blockIdx.x)) {}

    __device__ void run() const {
        __shared__ uint64_t chosen[TopK::limit];
        __shared__ int chosenCount;
        const int wanted = m_output.shape[m_axis];
        if (threadIdx.x == 0) chosenCount = 0;
        const uint64_t threshold = findThreshold(wanted);
        for (int index = threadIdx.x; index < m_input.shape[m_axis]; index += threads)
            if (entry(index) >= threshold) chosen[atomicAdd(&chosenCount, 1)] = entry(index);
        __syncthreads();
        for (int i = threadIdx.x; i < wanted; i += threads) {
            int place = 0;
            for (int other = 0; other < wanted; ++other) place += chosen[other] > chosen[i] ? 1 : 0;
            m_output.store(blockIdx.y, m_start.output + place * m_output.strides[m_axis],
                           static_cast<int>(~static_cast<uint32_t>(chosen[i])));
        }
    }

private:
    __device__ uint64_t entry(int index) const {
        const float value = m_input.load(blockIdx.y, m_start.first + index * m_input.strides[m_axis]);
        return uint64_t{orderKey(value)} << 32 | ~static_cast<uint32_t>(index);
    }

    /// A number that exactly `wanted` entries reach, found a byte at a time from the top.
    __device__ uint64_t findThreshold(int wanted) const {
        constexpr int bins = 256;
        __shared__ int counts[bins];
        __shared__ struct {
            int bin;
            int stillWanted;
        } found;
        uint64_t prefix = 0;
        for (int shift = 56; wanted > 0; shift -= 8) {
            if (threadIdx.x < bins) counts[threadIdx.x] = 0;
            __syncthreads();
            for (int index = threadIdx.x; index < m_input.shape[m_axis]; index += threads) {
                const uint64_t bin = (entry(index) ^ prefix) >> shift;
                if (bin < bins) atomicAdd(&counts[bin], 1);
            }
            __syncthreads();
            if (const int bin = threadIdx.x; bin < bins) {
                int above = 0;
                for (int other = bin + 1; other < bins; ++other) above += counts[other];
                if (above < wanted && wanted <= above + counts[bin])
                    found = {bin, wanted == above + counts[bin] ? 0 : wanted - above};
            }
            __syncthreads();
            prefix |= static_cast<uint64_t>(found.bin) << shift;
            wanted = found.stillWanted;
        }
        return prefix;
    }

    const Tensor& m_input;
    const Tensor& m_output;
    int m_axis;
    Offsets m_start;
};

__global__ void __launch_bounds__(RowSelection::threads) topKKernel(const __grid_constant__ Job<TopK> job) {
    awaitPreviousKernel();
    RowSelection(job.operands).run();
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
    return {topKKernel, Job<TopK>{operation, operands}, dim3(rowCount(operands), images),
            RowSelection::threads};
}

}  // namespace framemill::network

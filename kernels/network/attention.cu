// A block takes 64 queries, 16 to a warp, through the keys 64 at a time. The softmax is kept up as it goes:
// whenever a row's largest logit grows, what was summed so far shrinks to match.

#include <algorithm>

#include "kernels/network/device.cuh"
#include "kernels/network/element_operations.h"
#include "kernels/network/kernels.h"

namespace framemill::network {
namespace {

constexpr int threads = 128;
constexpr int tileRows = 64;

/// Rows in shared memory, with zeros beyond the matrix's ends.
template <int width>
struct RowTile {
    static constexpr int pitch = width + channelGroup;  // padded against bank conflicts
    alignas(16) Half elements[tileRows * pitch];

    __device__ void fill(const Tensor& tensor, int offset, int firstRow) {
        constexpr int groups = width / channelGroup;
        const int rowAxis = tensor.rank - 2;
#pragma unroll
        for (int pass = 0; pass < tileRows * groups / threads; ++pass) {
            const int row = (pass * threads + threadIdx.x) / groups;
            const int column = (pass * threads + threadIdx.x) % groups * channelGroup;
            Group values{};
            if (firstRow + row < tensor.shape[rowAxis] && column < tensor.shape[rowAxis + 1])
                values = Group::load(tensor.elements<Half>(blockIdx.y) + offset +
                                     (firstRow + row) * tensor.strides[rowAxis] + column);
            values.store(elements + row * pitch + column);
        }
    }
};

__device__ __forceinline__ void loadTransposedMatrices(uint32_t (&fragments)[4], const Half* row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.trans.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(fragments[0]), "=r"(fragments[1]), "=r"(fragments[2]), "=r"(fragments[3])
                 : "r"(sharedAddress(row))
                 : "memory");
}

__device__ __forceinline__ float fastExp2(float x) {
    float power;
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(x));
    return power;
}

/// Four neighbouring threads hold a row between them.
template <class Combine>
__device__ __forceinline__ float acrossRow(float value, Combine combine) {
    value = combine(value, __shfl_xor_sync(allLanes, value, 1));
    return combine(value, __shfl_xor_sync(allLanes, value, 2));
}

/// A thread's share of its warp's results. Element i of a product is in the thread's row i / 2 % 2.
template <int width>
struct Mixture {
    float sums[width / 2] = {};
    float tops[2] = {-INFINITY, -INFINITY};
    float totals[2] = {};

    __device__ static int columnOf(int i) { return i / 4 * 8 + threadIdx.x % 4 * 2 + i % 2; }

    /// Turns logits, in powers of two, into weights.
    __device__ __forceinline__ void weigh(float (&logits)[tileRows / 2]) {
#pragma unroll
        for (int row = 0; row < 2; ++row) {
            float top = tops[row];
#pragma unroll
            for (int i = 2 * row; i < tileRows / 2; i += 4) top = fmaxf(top, fmaxf(logits[i], logits[i + 1]));
            top = acrossRow(top, [](float a, float b) { return fmaxf(a, b); });
            const float shrink = fastExp2(tops[row] - top);
            tops[row] = top;
            totals[row] *= shrink;
#pragma unroll
            for (int i = 2 * row; i < width / 2; i += 4) {
                sums[i] *= shrink;
                sums[i + 1] *= shrink;
            }
        }
#pragma unroll
        for (int i = 0; i < tileRows / 2; ++i) {
            logits[i] = fastExp2(logits[i] - tops[i / 2 % 2]);
            totals[i / 2 % 2] += logits[i];
        }
    }

    /// The sums of one product lie in the registers just as the next wants its left factor.
    __device__ __forceinline__ void add(const float (&weights)[tileRows / 2], const RowTile<width>& values) {
        const int lane = threadIdx.x % warpLanes;
#pragma unroll
        for (int key = 0; key < tileRows; key += 16) {
            uint32_t left[4];
#pragma unroll
            for (int i = 0; i < 4; ++i) {
                const __half2 pair =
                    __floats2half2_rn(weights[key / 2 + 2 * i], weights[key / 2 + 2 * i + 1]);
                left[i] = *reinterpret_cast<const uint32_t*>(&pair);
            }
#pragma unroll
            for (int column = 0; column < width; column += 16) {
                uint32_t right[4];
                loadTransposedMatrices(
                    right, values.elements + (key + lane % 16) * values.pitch + column + lane / 16 * 8);
                multiplyAdd(&sums[column / 2], left, &right[0]);
                multiplyAdd(&sums[column / 2 + 4], left, &right[2]);
            }
        }
    }

    __device__ __forceinline__ void store(const Tensor& output, int offset, int firstRow) {
        const int rowAxis = output.rank - 2;
#pragma unroll
        for (float& total : totals) total = 1 / acrossRow(total, [](float a, float b) { return a + b; });
#pragma unroll
        for (int i = 0; i < width / 2; i += 2) {
            const int row = firstRow + threadIdx.x % warpLanes / 4 + i / 2 % 2 * 8;
            if (row >= output.shape[rowAxis] || columnOf(i) >= output.shape[rowAxis + 1]) continue;
            const int step = output.strides[rowAxis + 1];
            const int at = offset + row * output.strides[rowAxis] + columnOf(i) * step;
            const float first = sums[i] * totals[i / 2 % 2];
            const float second = sums[i + 1] * totals[i / 2 % 2];
            if (output.type == DataType::Float16 && step == 1 && at % 2 == 0 &&
                reinterpret_cast<uintptr_t>(output.data) % sizeof(__half2) == 0) {
                output.elements<__half2>(blockIdx.y)[at / 2] = __floats2half2_rn(first, second);
            } else {
                output.store(blockIdx.y, at, first);
                output.store(blockIdx.y, at + step, second);
            }
        }
    }
};

template <int width>
__global__ void __launch_bounds__(threads) attentionKernel(const __grid_constant__ Job<Attention> job) {
    __shared__ RowTile<width> queries, keys, values;
    awaitPreviousKernel();
    const Operands& operands = job.operands;
    const int rowAxis = operands.output.rank - 2;
    const int blocksDown = ceilDiv(operands.output.shape[rowAxis], tileRows);
    const int firstRow = blockIdx.x % blocksDown * tileRows;
    const int warpRow = threadIdx.x / warpLanes * 16;
    const Offsets matrix = locate(operands, rowAxis, blockIdx.x / blocksDown);
    const int keyCount = operands.inputs[1].shape[rowAxis];
    const float scale = job.operation.scale * static_cast<float>(M_LOG2E);

    queries.fill(operands.inputs[0], matrix.first, firstRow);
    Mixture<width> mixture;
    for (int firstKey = 0; firstKey < keyCount; firstKey += tileRows) {
        keys.fill(operands.inputs[1], matrix.second, firstKey);
        values.fill(operands.inputs[2], matrix.third, firstKey);
        __syncthreads();
        float logits[1][tileRows / 2] = {};
#pragma unroll
        for (int k = 0; k < width; k += 16)
            multiplyAddTiles<1, tileRows, RowTile<width>::pitch>(
                logits, queries.elements + warpRow * queries.pitch + k, keys.elements + k);
#pragma unroll
        for (int i = 0; i < tileRows / 2; ++i)
            logits[0][i] = firstKey + mixture.columnOf(i) < keyCount ? logits[0][i] * scale : -INFINITY;
        mixture.weigh(logits[0]);
        mixture.add(logits[0], values);
        __syncthreads();
    }
    mixture.store(operands.output, matrix.output, firstRow + warpRow);
}

}  // namespace

Launch prepareLaunch(const Attention& operation, const Operands& operands, int images) {
    const Tensor& output = operands.output;
    const int last = output.rank - 1;
    const int rows = output.shape[last - 1];
    const int width = std::max(output.shape[last], operands.inputs[0].shape[last]);
    return {width <= 32   ? attentionKernel<32>
            : width <= 64 ? attentionKernel<64>
                          : attentionKernel<Attention::longestRow>,
            Job<Attention>{operation, operands},
            dim3(output.count() / output.shape[last] / rows * ceilDiv(rows, tileRows), images), threads};
}

}  // namespace framemill::network

// Products of two activations, as in attention. Products with weights are convolutions.

#include "kernels/network/device.cuh"
#include "kernels/network/element_operations.h"
#include "kernels/network/kernels.h"

namespace framemill::network {
namespace {

constexpr int threads = 128;
constexpr int side = 64;                     // of a block's square of results
constexpr int depth = 32;                    // summed between two barriers
constexpr int pitch = depth + channelGroup;  // padded against bank conflicts

/// What is left of a factor from a block's corner on: lines (rows or columns) that run along the depth.
struct Factor {
    const Tensor& tensor;
    int offset;
    int lines;
    int lineStride;
    int depthStride;

    __device__ Factor(const Tensor& tensor, int offset, int firstLine, int lineAxis, int depthAxis)
        : tensor(tensor),
          offset(offset + firstLine * tensor.strides[lineAxis]),
          lines(tensor.shape[lineAxis] - firstLine),
          lineStride(tensor.strides[lineAxis]),
          depthStride(tensor.strides[depthAxis]) {}

    /// Fills a tile with depths from `start` on, and with zeros beyond the factor's ends.
    __device__ void stage(Half* tile, int start, int totalDepth) const {
        const Half* first = tensor.elements<Half>(blockIdx.y) + offset + start * depthStride;
        const bool denseDepth = depthStride == 1 && lineStride % channelGroup == 0;
        const bool denseLines = lineStride == 1 && depthStride % channelGroup == 0;
        const bool aligned =
            tensor.type == DataType::Float16 && reinterpret_cast<uintptr_t>(first) % sizeof(Group) == 0;
#pragma unroll
        for (int index = threadIdx.x; index < side * depth / channelGroup; index += threads) {
            // Each thread takes a group of elements that lie along the denser axis.
            const int line = denseLines ? index / depth * channelGroup : index / (depth / channelGroup);
            const int k = denseLines ? index % depth : index % (depth / channelGroup) * channelGroup;
            const int alongLines = denseLines ? 1 : 0;
            const auto inside = [&](int i) {
                return line + i * alongLines < lines && start + k + i * (1 - alongLines) < totalDepth;
            };
            const int at = line * lineStride + k * depthStride;
            Half* target = tile + line * pitch + k;
            if (aligned && (denseDepth || denseLines) && inside(channelGroup - 1)) {
                scatter(Group::load(first + at), target, denseLines);
                continue;
            }
            for (int i = 0; i < channelGroup; ++i) {
                const int source =
                    offset + start * depthStride + at + i * (denseLines ? lineStride : depthStride);
                target[denseLines ? i * pitch : i] = inside(i) ? tensor.load(blockIdx.y, source) : 0.F;
            }
        }
    }

    __device__ static void scatter(const Group& values, Half* target, bool acrossLines) {
        if (!acrossLines) return values.store(target);
#pragma unroll
        for (int i = 0; i < channelGroup; i += 2) {
            target[i * pitch] = __low2half(values.pairs[i / 2]);
            target[(i + 1) * pitch] = __high2half(values.pairs[i / 2]);
        }
    }
};

__global__ void __launch_bounds__(threads)
    matrixProductKernel(const __grid_constant__ Job<MatrixProduct> job) {
    __shared__ alignas(16) Half leftTile[side * pitch];
    __shared__ alignas(16) Half rightTile[side * pitch];
    awaitPreviousKernel();
    const Tensor& output = job.operands.output;
    const int rowAxis = output.rank - 2;
    const int columnAxis = output.rank - 1;
    const int blocksAcross = ceilDiv(output.shape[columnAxis], side);
    const int blocksDown = ceilDiv(output.shape[rowAxis], side);
    const int firstColumn = blockIdx.x % blocksAcross * side;
    const int firstRow = blockIdx.x / blocksAcross % blocksDown * side;
    const Offsets matrix = locate(job.operands, rowAxis, blockIdx.x / blocksAcross / blocksDown);
    const Factor left(job.operands.inputs[0], matrix.first, firstRow, rowAxis, columnAxis);
    const Factor right(job.operands.inputs[1], matrix.second, firstColumn, columnAxis, rowAxis);

    const int warpRow = threadIdx.x / warpLanes * 16;
    const int totalDepth = left.tensor.shape[columnAxis];
    float sums[1][side / 2] = {};
    for (int start = 0; start < totalDepth; start += depth) {
        left.stage(leftTile, start, totalDepth);
        right.stage(rightTile, start, totalDepth);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < depth; k += 16)
            multiplyAddTiles<1, side, pitch>(sums, leftTile + warpRow * pitch + k, rightTile + k);
        __syncthreads();
    }

    const int lane = threadIdx.x % warpLanes;
#pragma unroll
    for (int i = 0; i < side / 2; ++i) {
        const int row = firstRow + warpRow + lane / 4 + i / 2 % 2 * 8;
        const int column = firstColumn + i / 4 * 8 + lane % 4 * 2 + i % 2;
        if (row >= output.shape[rowAxis] || column >= output.shape[columnAxis]) continue;
        output.store(blockIdx.y,
                     matrix.output + row * output.strides[rowAxis] + column * output.strides[columnAxis],
                     sums[0][i] * job.operation.scale);
    }
}

}  // namespace

Launch prepareLaunch(const MatrixProduct& operation, const Operands& operands, int images) {
    const Tensor& output = operands.output;
    const int rows = output.shape[output.rank - 2];
    const int columns = output.shape[output.rank - 1];
    const int blocks = output.count() / rows / columns * ceilDiv(rows, side) * ceilDiv(columns, side);
    return {matrixProductKernel, Job<MatrixProduct>{operation, operands}, dim3(blocks, images), threads};
}

}  // namespace framemill::network

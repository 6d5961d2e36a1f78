#include "kernels/network/device.cuh"
#include "kernels/network/element_operations.h"
#include "kernels/network/kernels.h"

namespace framemill::network {
namespace {

constexpr int threads = 256;

template <class Operation>
__global__ void elementKernel(const __grid_constant__ Job<Operation> job) {
    awaitPreviousKernel();
    const int index = globalThread();
    if (index < job.operands.output.count()) computeElement(job.operation, job.operands, blockIdx.y, index);
}

/// The same for FP16 rows, eight elements to a thread. The last axis of the job counts in groups.
__global__ void groupKernel(const __grid_constant__ Job<Elementwise> job) {
    awaitPreviousKernel();
    const Operands& operands = job.operands;
    const int index = globalThread();
    if (index >= operands.output.count()) return;
    const Offsets at = locate(operands, operands.output.rank, index);
    Group result = Group::load(operands.inputs[0].elements<Half>(blockIdx.y) + at.first);
    if (job.operation.function != Function::Identity) {
        const Group other = operands.inputCount == 1
                                ? result
                                : Group::load(operands.inputs[1].elements<Half>(blockIdx.y) + at.second);
#pragma unroll
        for (int i = 0; i < channelGroup; i += 2) {
            result.pairs[i / 2] = __floats2half2_rn(apply(job.operation, result[i], other[i]),
                                                    apply(job.operation, result[i + 1], other[i + 1]));
        }
    }
    result.store(operands.output.elements<Half>(blockIdx.y) + at.output);
}

__device__ __half2 largerKeepingNan(__half2 a, __half2 b) {
#if __CUDA_ARCH__ >= 800
    return __hmax2_nan(a, b);
#else
    return __floats2half2_rn(maximum(__low2float(a), __low2float(b)),
                             maximum(__high2float(a), __high2float(b)));
#endif
}

/// A maximum over maps of whole groups, a group to a thread.
__global__ void maxPoolKernel(const __grid_constant__ Job<Pool> job) {
    awaitPreviousKernel();
    const Tensor& input = job.operands.inputs[0];
    const Tensor& output = job.operands.output;
    const Window& window = job.operation.window;
    const int groups = output.channels() / channelGroup;
    const int pixel = globalThread() / groups;
    const int channel = globalThread() % groups * channelGroup;
    const int y = pixel / output.width();
    const int x = pixel % output.width();
    if (y >= output.height()) return;

    Group largest;
    for (__half2& pair : largest.pairs) pair = __float2half2_rn(-INFINITY);
    for (int tapY = 0; tapY < window.y.size; ++tapY) {
        for (int tapX = 0; tapX < window.x.size; ++tapX) {
            const int row = window.y.source(y, tapY);
            const int column = window.x.source(x, tapX);
            if (!input.contains(row, column)) continue;
            const Group values =
                Group::load(input.elements<Half>(blockIdx.y) + input.offset(channel, row, column));
#pragma unroll
            for (int i = 0; i < channelGroup / 2; ++i)
                largest.pairs[i] = largerKeepingNan(largest.pairs[i], values.pairs[i]);
        }
    }
    largest.store(output.elements<Half>(blockIdx.y) + output.offset(channel, y, x));
}

template <class Operation>
Launch launchThreads(void (*kernel)(Job<Operation>), const Job<Operation>& job, int count, int images) {
    return {kernel, job, dim3(ceilDiv(count, threads), images), threads};
}

template <class Operation>
Launch launchForElements(const Operation& operation, const Operands& operands, int images) {
    return launchThreads(elementKernel<Operation>, {operation, operands}, operands.output.count(), images);
}

/// Makes the last axis count in groups, if the tensor allows.
bool countInGroups(Tensor& tensor) {
    const int last = tensor.rank - 1;
    bool possible = tensor.type == DataType::Float16 && last >= 0 && tensor.strides[last] == 1 &&
                    tensor.shape[last] % channelGroup == 0 && tensor.imageBytes % sizeof(Group) == 0 &&
                    reinterpret_cast<uintptr_t>(tensor.data) % sizeof(Group) == 0;
    for (int axis = 0; axis < last; ++axis) possible = possible && tensor.strides[axis] % channelGroup == 0;
    if (!possible) return false;
    tensor.shape[last] /= channelGroup;
    tensor.strides[last] = channelGroup;
    return true;
}

}  // namespace

Launch prepareLaunch(const Elementwise& operation, const Operands& operands, int images) {
    Operands grouped = operands;
    if (operands.inputCount <= 2 && countInGroups(grouped.output) && countInGroups(grouped.inputs[0]) &&
        (operands.inputCount == 1 || countInGroups(grouped.inputs[1])))
        return launchThreads(groupKernel, {operation, grouped}, grouped.output.count(), images);
    return launchForElements(operation, operands, images);
}

Launch prepareLaunch(const Pool& operation, const Operands& operands, int images) {
    const Tensor& output = operands.output;
    if (!operation.average && output.shape[0] == 1 && hasWholeGroups(operands.inputs[0]) &&
        hasWholeGroups(output))
        return launchThreads(maxPoolKernel, {operation, operands}, output.count() / channelGroup, images);
    return launchForElements(operation, operands, images);
}

Launch prepareLaunch(const Resize& operation, const Operands& operands, int images) {
    return launchForElements(operation, operands, images);
}

Launch prepareLaunch(const GridSample& operation, const Operands& operands, int images) {
    return launchForElements(operation, operands, images);
}

Launch prepareLaunch(const Gather& operation, const Operands& operands, int images) {
    return launchForElements(operation, operands, images);
}

}  // namespace framemill::network

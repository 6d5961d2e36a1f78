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

/// One of the commonest functions, a group to a thread. The last axis of the job counts in groups.
template <Function function>
__global__ void groupKernel(const __grid_constant__ Job<Elementwise> job) {
    awaitPreviousKernel();
    const Operands& operands = job.operands;
    const int index = globalThread();
    if (index >= operands.output.count()) return;
    const Offsets at = locate(operands, operands.output.rank, index);
    FloatGroup result = FloatGroup::load(operands.inputs[0], blockIdx.y, at.first);
    const FloatGroup other =
        function >= Function::Add ? FloatGroup::load(operands.inputs[1], blockIdx.y, at.second) : result;
#pragma unroll
    for (int i = 0; i < channelGroup; ++i)
        result.values[i] =
            apply({function, job.operation.alpha, job.operation.beta}, result.values[i], other.values[i]);
    result.store(operands.output, blockIdx.y, at.output);
}

template <Function... functions>
auto findGroupKernel(Function wanted) {
    void (*kernel)(Job<Elementwise>) = nullptr;
    ((kernel = functions == wanted ? groupKernel<functions> : kernel), ...);
    return kernel;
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

}  // namespace

Launch prepareLaunch(const Elementwise& operation, const Operands& operands, int images) {
    using enum Function;
    const auto kernel =
        findGroupKernel<Identity, Clip, Sigmoid, Silu, Gelu, Add, Sub, Mul, Div>(operation.function);
    if (kernel == nullptr || !FloatGroup::suits(operands))
        return launchForElements(operation, operands, images);
    Operands grouped = operands;
    const int last = operands.output.rank - 1;
    grouped.output.shape[last] /= channelGroup;
    for (Tensor* tensor : {&grouped.output, &grouped.inputs[0], &grouped.inputs[1]})
        tensor->strides[last] *= channelGroup;
    return launchThreads(kernel, {operation, grouped}, grouped.output.count(), images);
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

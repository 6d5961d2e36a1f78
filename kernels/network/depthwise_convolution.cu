#include "kernels/device_buffer.h"
#include "kernels/network/epilogue.cuh"

namespace framemill::network {
namespace {

constexpr int threads = 256;

struct DepthwiseJob {
    Tensor input;
    Window window;
    const Half* weights;  ///< [y][x][channel]
    Epilogue epilogue;
};

__device__ void finish(const Epilogue& epilogue, float (&sums)[channelGroup], int channel, int y, int x) {
    const auto addResidual = [&](Residual when) {
        if (epilogue.residualUse != when) return;
        const Tensor& map = epilogue.residual;
        const Group values = Group::load(map.elements<Half>(blockIdx.y) + map.offset(channel, y, x));
#pragma unroll
        for (int i = 0; i < channelGroup; ++i) sums[i] += values[i];
    };
    addResidual(Residual::BeforeActivation);
    activate(epilogue.activation, [&](auto function) {
#pragma unroll
        for (float& sum : sums) sum = function(sum);
    });
    addResidual(Residual::AfterActivation);

    const Tensor& output = epilogue.output;
    if (epilogue.storesGroups) {
        Group values;
#pragma unroll
        for (int i = 0; i < channelGroup; i += 2)
            values.pairs[i / 2] = __floats2half2_rn(sums[i], sums[i + 1]);
        return values.store(output.elements<Half>(blockIdx.y) + output.offset(channel, y, x));
    }
#pragma unroll
    for (int i = 0; i < channelGroup; ++i)
        output.store(blockIdx.y, output.offset(channel + i, y, x), sums[i]);
}

/// A thread makes one group of channels of one pixel. `side` is that of a square window, or 0 for any.
template <int side>
__global__ void __launch_bounds__(threads) depthwiseKernel(const __grid_constant__ DepthwiseJob job) {
    awaitPreviousKernel();
    const Tensor& output = job.epilogue.output;
    const int groups = output.channels() / channelGroup;
    const int pixel = globalThread() / groups;
    const int channel = globalThread() % groups * channelGroup;
    const int y = pixel / output.width();
    const int x = pixel % output.width();
    if (y >= output.height()) return;

    float sums[channelGroup];
#pragma unroll
    for (int i = 0; i < channelGroup; ++i) sums[i] = job.epilogue.bias[channel + i];
    const Half* channels = job.input.elements<Half>(blockIdx.y) + channel;
    const int columns = side > 0 ? side : job.window.x.size;
    const int taps = side > 0 ? side * side : job.window.taps();
#pragma unroll(side > 0 ? side * side : 1)
    for (int tap = 0; tap < taps; ++tap) {
        const int row = job.window.y.source(y, tap / columns);
        const int column = job.window.x.source(x, tap % columns);
        Group values{};
        if (job.input.contains(row, column))
            values = Group::load(channels + job.input.offset(0, row, column));
        const Group weights = Group::load(job.weights + tap * output.channels() + channel);
#pragma unroll
        for (int i = 0; i < channelGroup; ++i) sums[i] = fmaf(values[i], weights[i], sums[i]);
    }
    finish(job.epilogue, sums, channel, y, x);
}

std::vector<Half> channelsLast(const ConvolutionProblem& problem) {
    const size_t taps = problem.convolution.window.taps();
    std::vector<Half> weights(problem.weights.size());
    for (size_t i = 0; i < weights.size(); ++i)
        weights[i % taps * problem.bias.size() + i / taps] = problem.weights[i];
    return weights;
}

class DepthwiseConvolution final : public ConvolutionKernel {
public:
    DepthwiseConvolution(const ConvolutionProblem& problem, cudaStream_t stream)
        : m_convolution(problem.convolution),
          m_weights(channelsLast(problem), stream),
          m_bias(problem.bias, stream) {}

    Launch prepareLaunch(const Operands& operands, int images, Direction /*direction*/) const override {
        const Window& window = m_convolution.window;
        const DepthwiseJob job{
            operands.inputs[0], window, m_weights.data(), {m_convolution, operands, m_bias.data()}};
        return {window.y.size == 3 && window.x.size == 3 ? depthwiseKernel<3> : depthwiseKernel<0>, job,
                dim3(ceilDiv(operands.output.count() / channelGroup, threads), images), threads};
    }

private:
    Convolution m_convolution;
    DeviceBuffer<Half> m_weights;
    DeviceBuffer<float> m_bias;
};

}  // namespace

std::unique_ptr<ConvolutionKernel> makeDepthwiseConvolution(const ConvolutionProblem& problem,
                                                            cudaStream_t stream) {
    return std::make_unique<DepthwiseConvolution>(problem, stream);
}

}  // namespace framemill::network

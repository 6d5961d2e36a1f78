#include "kernels/device_buffer.h"
#include "kernels/network/epilogue.cuh"

namespace framemill::network {
namespace {

constexpr int threads = 128;

struct DepthwiseJob {
    Tensor input;
    Window window;
    const Half* weights;  ///< [y][x][channel]
    Epilogue epilogue;
};

/// One thread's work: a group of channels, for `run` pixels of a row.
template <int run>
struct Strip {
    int channel;
    int y;
    int x;
    FloatGroup sums[run];

    __device__ __forceinline__ explicit Strip(const Epilogue& epilogue) {
        const int groups = epilogue.output.channels() / channelGroup;
        const int stripsAcross = ceilDiv(epilogue.output.width(), run);
        channel = globalThread() % groups * channelGroup;
        x = globalThread() / groups % stripsAcross * run;
        y = globalThread() / groups / stripsAcross;
        forEachSum([&](float& sum, int i) { sum = epilogue.bias[channel + i]; });
    }

    template <class Action>
    __device__ __forceinline__ void forEachSum(Action action) {
#pragma unroll
        for (int i = 0; i < run * channelGroup; ++i)
            action(sums[i / channelGroup].values[i % channelGroup], i % channelGroup);
    }

    /// Zeros outside the map.
    __device__ __forceinline__ Group read(const Tensor& map, int row, int column) const {
        if (!map.contains(row, column)) return {};
        return Group::load(map.elements<Half>(blockIdx.y) + channel + map.offset(0, row, column));
    }

    __device__ __forceinline__ void add(int pixel, const Group& values, const Group& weights) {
#pragma unroll
        for (int i = 0; i < channelGroup; ++i) sums[pixel].values[i] += values[i] * weights[i];
    }

    __device__ __forceinline__ void addResidual(const Tensor& map) {
#pragma unroll
        for (int pixel = 0; pixel < run; ++pixel) {
            const Group values = read(map, y, x + pixel);
#pragma unroll
            for (int i = 0; i < channelGroup; ++i) sums[pixel].values[i] += values[i];
        }
    }

    __device__ __forceinline__ void finish(const Epilogue& epilogue) {
        if (epilogue.residualUse == Residual::BeforeActivation) addResidual(epilogue.residual);
        activate(epilogue.activation,
                 [&](auto function) { forEachSum([&](float& sum, int /*i*/) { sum = function(sum); }); });
        if (epilogue.residualUse == Residual::AfterActivation) addResidual(epilogue.residual);
        const Tensor& output = epilogue.output;
#pragma unroll
        for (int pixel = 0; pixel < run; ++pixel) {
            if (x + pixel >= output.width()) return;
            if (epilogue.storesGroups) {
                sums[pixel].store(output, blockIdx.y, output.offset(channel, y, x + pixel));
                continue;
            }
#pragma unroll
            for (int i = 0; i < channelGroup; ++i)
                output.store(blockIdx.y, output.offset(channel + i, y, x + pixel), sums[pixel].values[i]);
        }
    }
};

/// For any window.
__global__ void __launch_bounds__(threads) depthwiseKernel(const __grid_constant__ DepthwiseJob job) {
    awaitPreviousKernel();
    Strip<1> strip(job.epilogue);
    if (strip.y >= job.epilogue.output.height()) return;
    const Half* weights = job.weights + strip.channel;
    for (int tapY = 0; tapY < job.window.y.size; ++tapY) {
#pragma unroll 3
        for (int tapX = 0; tapX < job.window.x.size; ++tapX, weights += job.input.channels())
            strip.add(
                0,
                strip.read(job.input, job.window.y.source(strip.y, tapY), job.window.x.source(strip.x, tapX)),
                Group::load(weights));
    }
    strip.finish(job.epilogue);
}

constexpr int slidingRun = 4;

/// For a window `side` wide that moves a pixel at a time, so that neighbours share most of their input.
template <int side>
__global__ void __launch_bounds__(threads) slidingKernel(const __grid_constant__ DepthwiseJob job) {
    awaitPreviousKernel();
    Strip<slidingRun> strip(job.epilogue);
    if (strip.y >= job.epilogue.output.height()) return;
    const Half* weights = job.weights + strip.channel;
    for (int tapY = 0; tapY < job.window.y.size; ++tapY) {
        Group values[side + slidingRun - 1];
#pragma unroll
        for (int i = 0; i < side + slidingRun - 1; ++i)
            values[i] =
                strip.read(job.input, job.window.y.source(strip.y, tapY), strip.x - job.window.x.padding + i);
#pragma unroll
        for (int tapX = 0; tapX < side; ++tapX, weights += job.input.channels()) {
            const Group tap = Group::load(weights);
#pragma unroll
            for (int pixel = 0; pixel < slidingRun; ++pixel) strip.add(pixel, values[pixel + tapX], tap);
        }
    }
    strip.finish(job.epilogue);
}

auto chooseKernel(const Slide& across) {
    if (across.stride == 1 && across.dilation == 1) {
        if (across.size == 3) return slidingKernel<3>;
        if (across.size == 5) return slidingKernel<5>;
        if (across.size == 7) return slidingKernel<7>;
    }
    return depthwiseKernel;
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
        const auto kernel = chooseKernel(window.x);
        const Tensor& output = operands.output;
        const int stripsAcross = ceilDiv(output.width(), kernel == depthwiseKernel ? 1 : slidingRun);
        const int strips = output.channels() / channelGroup * stripsAcross * output.height();
        return {kernel, job, dim3(ceilDiv(strips, threads), images), threads};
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

// A convolution as an implicit matrix product, with the tensor-core instructions that every GPU since
// Turing has. A block makes 128 pixels of a slice of channels, and gathers its rows from the sources.

#include <algorithm>

#include "kernels/device_buffer.h"
#include "kernels/network/epilogue.cuh"

namespace framemill::network {
namespace {

constexpr int threads = 128;
constexpr int blockPixels = 128;
constexpr int tilesPerWarp = 2;
constexpr int groupsPerStep = 4;
constexpr int stepDepth = groupsPerStep * channelGroup;
constexpr int pitch = stepDepth + channelGroup;  // padded against bank conflicts
constexpr int rowsPerPass = threads / groupsPerStep;
constexpr int stages = 3;

struct PortableJob {
    Tensor sources[maxInputs];
    Window window;
    const WeightBlock* groups;  ///< The depth of the product, a group of channels at a time.
    int steps;
    const Half* weights;  ///< [slice][step][column][stepDepth]
    int slices;
    Direction direction;
    Epilogue epilogue;
};

/// Copies the first `count` of a group's elements and zeros the rest; asynchronously where the GPU can.
__device__ __forceinline__ void startCopy(Half* target, const Half* source, int count) {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(sharedAddress(target)), "l"(source),
                 "r"(count * 2)
                 : "memory");
#else
    if (count == channelGroup) return Group::load(source).store(target);
    for (int i = 0; i < channelGroup; ++i) target[i] = i < count ? source[i] : Half{};
#endif
}

__device__ __forceinline__ void endStepOfCopies() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

__device__ __forceinline__ void awaitOldestStep() {
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(stages - 2) : "memory");
#endif
    __syncthreads();
}

template <int width>
struct Stage {
    alignas(16) Half pixels[blockPixels * pitch];
    alignas(16) Half weights[width * pitch];
};

template <int width>
__global__ void __launch_bounds__(threads) portableKernel(const __grid_constant__ PortableJob job) {
    __shared__ Stage<width> ring[stages];
    awaitPreviousKernel();
    const Tensor& output = job.epilogue.output;
    const int image = job.direction == Direction::Forwards ? blockIdx.y : gridDim.y - 1 - blockIdx.y;
    const int slice = blockIdx.x % job.slices;
    const auto pixelOfRow = [&](int row) {
        const int index = blockIdx.x / job.slices * blockPixels + row;
        return Pixel{index / output.width(), index % output.width(),
                     index < output.height() * output.width()};
    };

    const int firstRow = threadIdx.x / groupsPerStep;
    const int group = threadIdx.x % groupsPerStep;
    Pixel gathered[blockPixels / rowsPerPass];
#pragma unroll
    for (int pass = 0; pass < blockPixels / rowsPerPass; ++pass)
        gathered[pass] = pixelOfRow(pass * rowsPerPass + firstRow);

    const auto load = [&](int step) {
        if (step >= job.steps) return endStepOfCopies();
        Stage<width>& stage = ring[step % stages];
        const WeightBlock block = job.groups[step * groupsPerStep + group];
        const Tensor& source = job.sources[block.source];
        const int count = min(source.channels() - block.firstChannel, channelGroup);
        const int target = firstRow * pitch + group * channelGroup;
#pragma unroll
        for (int pass = 0; pass < blockPixels / rowsPerPass; ++pass) {
            const int y = job.window.y.source(gathered[pass].y, block.tapY);
            const int x = job.window.x.source(gathered[pass].x, block.tapX);
            const bool inside = count > 0 && source.contains(y, x);
            startCopy(
                stage.pixels + target + pass * rowsPerPass * pitch,
                source.elements<Half>(image) + (inside ? block.firstChannel + source.offset(0, y, x) : 0),
                inside ? count : 0);
        }
        const Half* weights =
            job.weights + (slice * job.steps + step) * width * stepDepth + threadIdx.x * channelGroup;
#pragma unroll
        for (int row = 0; row < width; row += rowsPerPass)
            startCopy(stage.weights + target + row * pitch, weights + row * stepDepth, channelGroup);
        endStepOfCopies();
    };

    for (int step = 0; step < stages - 1; ++step) load(step);
    Accumulators<width, tilesPerWarp> accumulators(job.epilogue, slice * width);
    const int warpRow = threadIdx.x / warpLanes * tilesPerWarp * 16;
    for (int step = 0; step < job.steps; ++step) {
        awaitOldestStep();
        load(step + stages - 1);
        const Stage<width>& stage = ring[step % stages];
#pragma unroll
        for (int k = 0; k < stepDepth; k += 16)
            multiplyAddTiles<tilesPerWarp, width, pitch>(
                accumulators.sums, stage.pixels + warpRow * pitch + k, stage.weights + k);
    }
    accumulators.finish(job.epilogue, image, slice * width, [&](int pixel) {
        return pixelOfRow(warpRow + pixel * 8 + threadIdx.x % warpLanes / 4);
    });
}

std::vector<WeightBlock> listGroups(const ConvolutionProblem& problem, const WeightReader& reader) {
    const Window& window = problem.convolution.window;
    std::vector<WeightBlock> groups;
    for (int source = 0; source < problem.convolution.sourceCount(problem.operands); ++source) {
        for (int tap = 0; tap < window.taps(); ++tap) {
            for (int channel = 0; channel < problem.operands.inputs[source].channels();
                 channel += channelGroup) {
                const WeightBlock block{source, tap / window.x.size, tap % window.x.size, channel};
                if (!reader.isZero(block, channelGroup)) groups.push_back(block);
            }
        }
    }
    const WeightBlock nothing{.firstChannel = problem.operands.inputs[0].channels()};
    groups.resize(ceilDiv(groups.size(), groupsPerStep) * groupsPerStep, nothing);
    return groups;
}

class PortableConvolution final : public ConvolutionKernel {
public:
    PortableConvolution(const ConvolutionProblem& problem, cudaStream_t stream)
        : m_convolution(problem.convolution),
          m_width(ceilDiv(problem.bias.size(), 32) % 2 == 0 || problem.bias.size() > 96 ? 64 : 32),
          m_slices(ceilDiv(static_cast<int>(problem.bias.size()), m_width)) {
        const WeightReader reader(problem);
        const std::vector<WeightBlock> groups = listGroups(problem, reader);
        m_steps = static_cast<int>(groups.size()) / groupsPerStep;
        m_groups = {groups, stream};
        m_weights = {packWeights(reader, groups), stream};
        m_bias = {reader.paddedBias(m_width), stream};
    }

    Launch prepareLaunch(const Operands& operands, int images, Direction direction) const override {
        PortableJob job{{},
                        m_convolution.window,
                        m_groups.data(),
                        m_steps,
                        m_weights.data(),
                        m_slices,
                        direction,
                        {m_convolution, operands, m_bias.data()}};
        std::ranges::copy(operands.inputs, job.sources);
        const int blocks =
            ceilDiv(operands.output.height() * operands.output.width(), blockPixels) * m_slices;
        return {m_width == 64 ? portableKernel<64> : portableKernel<32>, job, dim3(blocks, images), threads};
    }

private:
    std::vector<Half> packWeights(const WeightReader& reader, const std::vector<WeightBlock>& groups) const {
        std::vector<Half> weights;
        for (int slice = 0; slice < m_slices; ++slice) {
            for (int step = 0; step < m_steps; ++step) {
                for (int column = 0; column < m_width; ++column) {
                    const int channel = slice * m_width + channelOfColumn(column, m_width);
                    for (int k = 0; k < stepDepth; ++k)
                        weights.push_back(reader.at(channel, groups[step * groupsPerStep + k / channelGroup],
                                                    k % channelGroup));
                }
            }
        }
        return weights;
    }

    Convolution m_convolution;
    int m_width;
    int m_slices;
    int m_steps = 0;
    DeviceBuffer<WeightBlock> m_groups;
    DeviceBuffer<Half> m_weights;
    DeviceBuffer<float> m_bias;
};

}  // namespace

std::unique_ptr<ConvolutionKernel> makePortableConvolution(const ConvolutionProblem& problem,
                                                           cudaStream_t stream) {
    return std::make_unique<PortableConvolution>(problem, stream);
}

}  // namespace framemill::network

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include <cudaTypedefs.h>

#include "engine/base/errors.h"
#include "kernels/device_buffer.h"
#include "kernels/device_probe.h"
#include "kernels/network/hopper_convolution.h"

namespace framemill::network {
namespace hopper {
namespace {

/// Looked up rather than linked, so that the module loads where there is no driver.
PFN_cuTensorMapEncodeTiled_v12000 tensorMapEncoder() {
    static void* const function = [] {
        void* found = nullptr;
        checkCuda(
            cudaGetDriverEntryPointByVersion("cuTensorMapEncodeTiled", &found, 12000, cudaEnableDefault));
        return found;
    }();
    return reinterpret_cast<PFN_cuTensorMapEncodeTiled_v12000>(function);
}

/// What lies outside the map arrives as zeros, which is the convolution's padding.
CUtensorMap encode(const SourceMap& map, const Tensor& source, const Window& window, const Tile& tile,
                   int images) {
    const auto size = [](auto number) { return static_cast<cuuint64_t>(number); };
    const auto stride = [&](MapAxis axis, int step) {
        return size(std::max(source.strides[axis], channelGroup)) * step * sizeof(Half);
    };
    const std::array extents{size(source.channels()),
                             size(ceilDiv(source.width() - map.firstX, window.x.stride)),
                             size(ceilDiv(source.height() - map.firstY, window.y.stride)), size(images)};
    const std::array strides{stride(ColumnAxis, window.x.stride), stride(RowAxis, window.y.stride),
                             size(source.imageBytes)};
    const std::array box{static_cast<cuuint32_t>(map.boxChannels), static_cast<cuuint32_t>(tile.boxWidth),
                         static_cast<cuuint32_t>(tile.boxHeight), 1U};
    const std::array elementStrides{1U, 1U, 1U, 1U};
    const CUtensorMapSwizzle swizzle = map.boxChannels == 64   ? CU_TENSOR_MAP_SWIZZLE_128B
                                       : map.boxChannels == 32 ? CU_TENSOR_MAP_SWIZZLE_64B
                                                               : CU_TENSOR_MAP_SWIZZLE_32B;
    CUtensorMap encoded;
    const CUresult status = tensorMapEncoder()(
        &encoded, CU_TENSOR_MAP_DATA_TYPE_FLOAT16, extents.size(),
        source.elements<Half>(0) + source.offset(0, map.firstY, map.firstX), extents.data(), strides.data(),
        box.data(), elementStrides.data(), CU_TENSOR_MAP_INTERLEAVE_NONE, swizzle,
        CU_TENSOR_MAP_L2_PROMOTION_L2_128B, CU_TENSOR_MAP_FLOAT_OOB_FILL_NONE);
    if (status != CUDA_SUCCESS)
        throw GpuError("The driver refused the layout of a convolution's input. Please report this.");
    return encoded;
}

/// A 1x1 convolution does not care where rows end, and one long row wastes the least of its tiles.
Operands withRowsJoined(const Convolution& convolution, const Operands& operands) {
    const Window& window = convolution.window;
    if (window.taps() * window.y.stride * window.x.stride != 1 || convolution.residualShift != 0)
        return operands;
    const auto join = [&](Tensor& map) {
        const bool joinable = map.height() == operands.output.height() &&
                              map.width() == operands.output.width() &&
                              map.strides[RowAxis] == map.width() * map.strides[ColumnAxis];
        map.shape[ColumnAxis] *= std::exchange(map.shape[RowAxis], 1);
        return joinable;
    };
    Operands joined = operands;
    return join(joined.output) && std::all_of(joined.inputs, joined.inputs + joined.inputCount, join)
               ? joined
               : operands;
}

class HopperConvolution final : public ConvolutionKernel {
public:
    HopperConvolution(const ConvolutionProblem& problem, Design design, cudaStream_t stream)
        : m_convolution(problem.convolution), m_design(std::move(design)) {
        const WeightReader reader(problem);
        m_weights = {packWeights(reader), stream};
        m_bias = {reader.paddedBias(variants[m_design.variant].width), stream};
    }

    Launch prepareLaunch(const Operands& given, int images, Direction direction) const override {
        const Operands operands = withRowsJoined(m_convolution, given);
        const Schedule& schedule = m_design.schedule;
        const int across = ceilDiv(operands.output.width(), schedule.tile.width);
        const int perImage = across * ceilDiv(operands.output.height(), schedule.tile.height);
        Job job{{},       schedule,          m_weights.data(), across,
                perImage, perImage * images, direction,        {m_convolution, operands, m_bias.data()}};
        for (size_t index = 0; index < m_design.maps.size(); ++index) {
            const SourceMap& map = m_design.maps[index];
            job.maps[index] =
                encode(map, operands.inputs[map.source], m_convolution.window, schedule.tile, images);
        }
        const int blocksPerSlice = std::clamp(multiprocessorCount() / schedule.slices, 1, job.tileCount);
        return hopper::prepareLaunch(job, m_design.variant, blocksPerSlice * schedule.slices,
                                     m_design.sharedBytes);
    }

private:
    std::vector<uint16_t> packWeights(const WeightReader& reader) const {
        const int width = variants[m_design.variant].width;
        std::vector<uint16_t> weights;
        for (int slice = 0; slice < m_design.schedule.slices; ++slice) {
            for (const WeightBlock& step : m_design.steps) {
                for (int row = 0; row < 2 * width; ++row) {
                    const int channel = slice * width + channelOfColumn(row % width, width);
                    for (int k = 0; k < channelGroup; ++k) {
                        const float weight = reader.at(channel, step, row / width * channelGroup + k);
                        weights.push_back(std::bit_cast<uint16_t>(static_cast<Half>(weight)));
                    }
                }
            }
        }
        return weights;
    }

    Convolution m_convolution;
    Design m_design;
    DeviceBuffer<uint16_t> m_weights;
    DeviceBuffer<float> m_bias;
};

}  // namespace
}  // namespace hopper

std::unique_ptr<ConvolutionKernel> makeHopperConvolution(const ConvolutionProblem& problem,
                                                         cudaStream_t stream) {
    if (takesDesktopPaths() || !hopper::isAvailable()) return nullptr;
    ConvolutionProblem joined = problem;
    joined.operands = hopper::withRowsJoined(problem.convolution, problem.operands);
    std::optional<hopper::Design> design = hopper::chooseDesign(joined);
    if (!design) return nullptr;
    return std::make_unique<hopper::HopperConvolution>(joined, std::move(*design), stream);
}

}  // namespace framemill::network

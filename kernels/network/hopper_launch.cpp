#include <algorithm>
#include <array>
#include <utility>

#include <cudaTypedefs.h>

#include "engine/base/errors.h"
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

class HopperConvolution final : public ConvolutionKernel {
public:
    HopperConvolution(const ConvolutionProblem& problem, Design design, cudaStream_t stream)
        : m_convolution(problem.convolution),
          m_design(std::move(design)),
          m_packed(problem, m_design.steps, variants[m_design.variant].width, 1, stream) {}

    Launch prepareLaunch(const Operands& given, int images, Direction direction) const override {
        const Operands operands = withPixelsInLine(m_convolution, given, ColumnAxis);
        const Schedule& schedule = m_design.schedule;
        const int across = ceilDiv(operands.output.width(), schedule.tile.width);
        const int perImage = across * ceilDiv(operands.output.height(), schedule.tile.height);
        Job job{{},
                schedule,
                m_packed.weights.data(),
                across,
                perImage,
                perImage * images,
                direction,
                {m_convolution, operands, m_packed.bias.data()}};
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
    Convolution m_convolution;
    Design m_design;
    PackedWeights m_packed;
};

}  // namespace
}  // namespace hopper

std::unique_ptr<ConvolutionKernel> makeHopperConvolution(const ConvolutionProblem& problem,
                                                         cudaStream_t stream) {
    if (takesDesktopPaths() || !hopper::isAvailable()) return nullptr;
    ConvolutionProblem joined = problem;
    joined.operands = withPixelsInLine(problem.convolution, problem.operands, ColumnAxis);
    std::optional<hopper::Design> design = hopper::chooseDesign(joined);
    if (!design) return nullptr;
    return std::make_unique<hopper::HopperConvolution>(joined, std::move(*design), stream);
}

}  // namespace framemill::network

#include <algorithm>

#include "kernels/network/portable_convolution.h"

namespace framemill::network {
namespace portable {
namespace {

Source toSource(const Tensor& map) {
    const auto groups = [](int64_t elements) { return static_cast<uint32_t>(elements / channelGroup); };
    return {map.data, map.channels(), groups(map.strides[ColumnAxis]), groups(map.strides[RowAxis]),
            groups(map.imageBytes / byteSize(map.type))};
}

class PortableConvolution final : public ConvolutionKernel {
public:
    PortableConvolution(const ConvolutionProblem& problem, Design design, cudaStream_t stream)
        : m_convolution(problem.convolution),
          m_design(std::move(design)),
          m_chunks(m_design.chunks, stream),
          m_packed(problem, m_design.steps, variants[m_design.variant].width, m_design.schedule.warpsAcross,
                   stream) {}

    Launch prepareLaunch(const Operands& given, int images, Direction direction) const override {
        const Operands operands = withPixelsInLine(m_convolution, given, RowAxis);
        const Window& window = m_convolution.window;
        const Schedule& schedule = m_design.schedule;
        const int rows = rowsPerImage(window, operands);
        const int across = ceilDiv(operands.output.width(), schedule.tileWidth);
        const int down = ceilDiv((images - 1) * rows + operands.output.height(), schedule.tileHeight);
        Job job{.schedule = schedule,
                .chunks = m_chunks.data(),
                .weights = reinterpret_cast<const std::byte*>(m_packed.weights.data()),
                .sliceBytes = std::ssize(m_design.steps) * schedule.stepBytes,
                .chunkCount = static_cast<int>(m_chunks.size()),
                .sourceHeight = operands.inputs[0].height(),
                .sourceWidth = operands.inputs[0].width(),
                .strideY = window.y.stride,
                .strideX = window.x.stride,
                .images = images,
                .itemCount = down * across * m_packed.slices,
                .slices = Divisor(m_packed.slices),
                .tilesAcross = Divisor(across),
                .tileWidth = Divisor(schedule.tileWidth),
                .boxWidth = Divisor(schedule.boxWidth),
                .outputRows = Divisor(rows),
                .sourceRows = Divisor(rows * window.y.stride),
                .direction = direction,
                .epilogue = {m_convolution, operands, m_packed.bias.data()}};
        std::ranges::transform(operands.inputs, job.sources, toSource);
        return portable::prepareLaunch(job, m_design.variant, std::min(mostBlocks(), job.itemCount),
                                       m_design.sharedBytes);
    }

private:
    /// A block that keeps its weights must meet the same slice in all its items.
    int mostBlocks() const {
        const int room = multiprocessorCount() * m_design.blocksPerMultiprocessor;
        const int slices = m_packed.slices;
        return m_design.schedule.keepsWeights() ? std::max(room / slices, 1) * slices : room;
    }

    Convolution m_convolution;
    Design m_design;
    DeviceBuffer<Chunk> m_chunks;
    PackedWeights m_packed;
};

}  // namespace
}  // namespace portable

std::unique_ptr<ConvolutionKernel> makePortableConvolution(const ConvolutionProblem& problem,
                                                           cudaStream_t stream) {
    ConvolutionProblem lined = problem;
    lined.operands = withPixelsInLine(problem.convolution, problem.operands, RowAxis);
    return std::make_unique<portable::PortableConvolution>(
        lined, portable::chooseDesign(lined, sharedMemory()), stream);
}

}  // namespace framemill::network

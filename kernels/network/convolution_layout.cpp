#include "kernels/network/convolution_layout.h"

#include <algorithm>

namespace framemill::network {

WeightReader::WeightReader(const ConvolutionProblem& problem) : m_problem(problem) {
    for (int source = 0; source < problem.convolution.sourceCount(problem.operands); ++source)
        m_sourceStarts.push_back(m_sourceStarts.back() + problem.operands.inputs[source].channels());
}

WeightReader::Run WeightReader::locate(const WeightBlock& block) const {
    const int tap = block.tapY * m_problem.convolution.window.x.size + block.tapX;
    const int channel = m_sourceStarts[block.source] + block.firstChannel;
    return {tap * m_sourceStarts.back() + channel,
            std::clamp(m_sourceStarts[block.source + 1] - channel, 0, stepDepth)};
}

int WeightReader::rowLength() const {
    return m_problem.convolution.window.taps() * m_sourceStarts.back();
}

bool WeightReader::isZero(const WeightBlock& block) const {
    const Run run = locate(block);
    for (size_t start = run.start; run.length > 0 && start < m_problem.weights.size(); start += rowLength()) {
        if (std::ranges::any_of(m_problem.weights.subspan(start, run.length),
                                [](float weight) { return weight != 0; }))
            return false;
    }
    return true;
}

bool isPointwise(const Window& window) {
    const auto staysInPlace = [](const Slide& slide) {
        return slide.size == 1 && slide.stride == 1 && slide.padding == 0;
    };
    return staysInPlace(window.y) && staysInPlace(window.x);
}

Operands withPixelsInLine(const Convolution& convolution, const Operands& operands, MapAxis along) {
    if (!isPointwise(convolution.window) || convolution.residualShift != 0) return operands;
    const int height = operands.output.height();
    const int width = operands.output.width();
    const auto join = [&](Tensor& map) {
        const bool joinable = map.height() == height && map.width() == width &&
                              (height == 1 || map.strides[RowAxis] == width * map.strides[ColumnAxis]);
        map.shape[RowAxis] = map.shape[ColumnAxis] = 1;
        map.shape[along] = height * width;
        map.strides[along] = map.strides[ColumnAxis];
        return joinable;
    };
    Operands joined = operands;
    return join(joined.output) && std::all_of(joined.inputs, joined.inputs + joined.inputCount, join)
               ? joined
               : operands;
}

std::unique_ptr<ConvolutionKernel> makeConvolution(const ConvolutionProblem& problem, cudaStream_t stream) {
    if (problem.convolution.depthwise) return makeDepthwiseConvolution(problem, stream);
    if (auto kernel = makeHopperConvolution(problem, stream)) return kernel;
    return makePortableConvolution(problem, stream);
}

}  // namespace framemill::network

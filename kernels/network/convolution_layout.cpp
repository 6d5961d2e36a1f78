#include "kernels/network/convolution_layout.h"

#include "kernels/cuda_check.h"

namespace framemill::network {

WeightReader::WeightReader(const ConvolutionProblem& problem) : m_problem(problem) {
    for (int source = 0; source < problem.convolution.sourceCount(problem.operands); ++source)
        m_sourceStarts.push_back(m_sourceStarts.back() + problem.operands.inputs[source].channels());
}

float WeightReader::at(int outputChannel, const WeightBlock& block, int index) const {
    const int channel = m_sourceStarts[block.source] + block.firstChannel + index;
    if (outputChannel >= std::ssize(m_problem.bias) || channel >= m_sourceStarts[block.source + 1]) return 0;
    const Window& window = m_problem.convolution.window;
    const int tap = (outputChannel * window.y.size + block.tapY) * window.x.size + block.tapX;
    return m_problem.weights[tap * m_sourceStarts.back() + channel];
}

bool WeightReader::isZero(const WeightBlock& block, int width) const {
    for (int outputChannel = 0; outputChannel < std::ssize(m_problem.bias); ++outputChannel) {
        for (int index = 0; index < width; ++index)
            if (at(outputChannel, block, index) != 0) return false;
    }
    return true;
}

std::vector<float> WeightReader::paddedBias(int sliceWidth) const {
    std::vector<float> bias(m_problem.bias.begin(), m_problem.bias.end());
    bias.resize(ceilDiv(bias.size(), sliceWidth) * sliceWidth);
    return bias;
}

std::unique_ptr<ConvolutionKernel> makeConvolution(const ConvolutionProblem& problem, cudaStream_t stream) {
    if (problem.convolution.depthwise) return makeDepthwiseConvolution(problem, stream);
    if (auto kernel = makeHopperConvolution(problem, stream)) return kernel;
    return makePortableConvolution(problem, stream);
}

}  // namespace framemill::network

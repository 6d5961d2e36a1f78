#pragma once

// What the host and the kernels must agree on about a convolution.

#include <vector>

#include "kernels/network/kernels.h"

namespace framemill::network {

/// What happens to a convolution's sums on their way out.
struct Epilogue {
    Tensor output;
    Tensor residual;
    const float* bias = nullptr;  ///< Padded with zeros, to the end of the last slice of channels.
    Elementwise activation;
    Residual residualUse = Residual::None;
    int residualShift = 0;
    bool storesGroups = false;

    Epilogue() = default;
    Epilogue(const Convolution& convolution, const Operands& operands, const float* bias)
        : output(operands.output),
          residual(operands.inputs[operands.inputCount - 1]),
          bias(bias),
          activation(convolution.activation),
          residualUse(convolution.residual),
          residualShift(convolution.residualShift),
          storesGroups(hasWholeGroups(operands.output)) {}
};

/// The tensor cores leave each thread with two columns of every eight. Output channels are dealt to the
/// columns so that a thread's sums are neighbouring channels, and go to memory with no shuffling: in runs
/// of 32 columns, and a last one of 16 if the slice's width asks for it.
FM_INLINE constexpr int runWidth(int column, int sliceWidth) {
    return column / 32 * 32 + 32 <= sliceWidth ? 32 : 16;
}

FM_INLINE constexpr int channelOfColumn(int column, int sliceWidth) {
    const int inRun = column % 32;
    return column - inRun + inRun % 8 / 2 * (runWidth(column, sliceWidth) / 4) + inRun / 8 * 2 + inRun % 2;
}

/// Neighbouring channels of one source, at one tap of the window.
struct WeightBlock {
    int source = 0;
    int tapY = 0;
    int tapX = 0;
    int firstChannel = 0;
};

/// Looks up a problem's weights, which are zero beyond the last input or output channel.
class WeightReader {
public:
    explicit WeightReader(const ConvolutionProblem& problem);

    float at(int outputChannel, const WeightBlock& block, int index) const;

    /// Whether a kernel may skip these `width` channels, as those of widened pixels often let it.
    bool isZero(const WeightBlock& block, int width) const;

    std::vector<float> paddedBias(int sliceWidth) const;

private:
    const ConvolutionProblem& m_problem;
    std::vector<int> m_sourceStarts{0};
};

}  // namespace framemill::network

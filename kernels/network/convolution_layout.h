#pragma once

// What the host and the kernels must agree on about a convolution.

#include <vector>

#include "kernels/device_buffer.h"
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

/// The input channels that the tensor cores take in one step.
constexpr int stepDepth = 16;

/// What one step multiplies: neighbouring channels of one source, at one tap of the window.
struct WeightBlock {
    int source = 0;
    int tapY = 0;
    int tapX = 0;
    int firstChannel = 0;

    bool operator==(const WeightBlock&) const = default;
};

/// Looks up a problem's weights, which have a row for each output channel.
class WeightReader {
public:
    /// Within a row. It is shorter than a step where the source's channels end.
    struct Run {
        int start;
        int length;
    };

    explicit WeightReader(const ConvolutionProblem& problem);

    Run locate(const WeightBlock& block) const;
    int rowLength() const;

    /// Whether a kernel may skip this step, as widened pixels often let it.
    bool isZero(const WeightBlock& block) const;

private:
    const ConvolutionProblem& m_problem;
    std::vector<int> m_sourceStarts{0};
};

/// A problem's weights and bias on the device, for slices of output channels that are `warps` times
/// `warpWidth` wide. Both are zero beyond the last channel.
struct PackedWeights {
    PackedWeights(const ConvolutionProblem& problem, std::span<const WeightBlock> steps, int warpWidth,
                  int warps, cudaStream_t stream);

    int slices;
    DeviceBuffer<uint16_t> weights;  ///< FP16, [slice][step][half of the depth][column][8]
    DeviceBuffer<float> bias;
};

/// Whether each output pixel is made from the input pixel at its place alone.
bool isPointwise(const Window& window);

/// A pointwise convolution does not care where rows end, and one long line of pixels wastes the least of
/// its tiles. Others, and maps with gaps between their rows, are returned as they are.
Operands withPixelsInLine(const Convolution& convolution, const Operands& operands, MapAxis along);

}  // namespace framemill::network

#pragma once

// The kernels of a network. Each `prepareLaunch` describes the call that does one operation for the
// first `images` images of its operands, which are in device memory. How an element is summed depends
// on the operation and the device alone, never on the batch.

#include <memory>
#include <span>

#include "kernels/network/launch.h"
#include "kernels/network/operations.h"

namespace framemill::network {

Launch prepareLaunch(const Elementwise& operation, const Operands& operands, int images);
Launch prepareLaunch(const Pool& operation, const Operands& operands, int images);
Launch prepareLaunch(const Resize& operation, const Operands& operands, int images);
Launch prepareLaunch(const GridSample& operation, const Operands& operands, int images);
Launch prepareLaunch(const Gather& operation, const Operands& operands, int images);
Launch prepareLaunch(const RowWise& operation, const Operands& operands, int images);
Launch prepareLaunch(const TopK& operation, const Operands& operands, int images);
Launch prepareLaunch(const MatrixProduct& operation, const Operands& operands, int images);
Launch prepareLaunch(const Attention& operation, const Operands& operands, int images);

/// A convolution with everything that is the same from call to call.
struct ConvolutionProblem {
    Convolution convolution;
    Operands operands;  ///< For their shapes and strides; the addresses do not matter.
    std::span<const float> weights;
    std::span<const float> bias;
};

/// The order in which a kernel goes through the batch. What one kernel wrote last is still in the
/// L2 cache, so the next does well to start there. It has no effect on results.
enum class Direction : uint8_t { Forwards, Backwards };

/// A convolution whose weights are on the device, in the form that its kernel wants. Immutable.
class ConvolutionKernel {
public:
    virtual ~ConvolutionKernel() = default;
    virtual Launch prepareLaunch(const Operands& operands, int images, Direction direction) const = 0;
};

// These upload the weights in the order of `stream`, which must outlive the result.

/// The fastest of the three below that can do it.
std::unique_ptr<ConvolutionKernel> makeConvolution(const ConvolutionProblem& problem, cudaStream_t stream);

std::unique_ptr<ConvolutionKernel> makeDepthwiseConvolution(const ConvolutionProblem& problem,
                                                            cudaStream_t stream);

/// Any convolution that is not depthwise, on any GPU.
std::unique_ptr<ConvolutionKernel> makePortableConvolution(const ConvolutionProblem& problem,
                                                           cudaStream_t stream);

/// Null if the GPU is not a Hopper or takes desktop paths, or the convolution does not fit its shared memory.
std::unique_ptr<ConvolutionKernel> makeHopperConvolution(const ConvolutionProblem& problem,
                                                         cudaStream_t stream);

}  // namespace framemill::network

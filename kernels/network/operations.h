#pragma once

// The operations that a compiled network is made of, and what each asks of its Operands.
// Arithmetic is FP32, in a fixed order, whatever the tensors hold.

#include <variant>

#include "kernels/network/tensor.h"

namespace framemill::network {

// clang-format off
enum class Function : uint8_t {
    // Those up to Gelu can end a convolution.
    Identity, Clip, LeakyRelu, Sigmoid, Silu, HardSigmoid, HardSwish, Gelu,
    GeluTanh, Tanh, Erf, Exp, Log, Sqrt, Sin, Cos, Softplus, Reciprocal, Floor, Ceil, Round,
    Abs, Neg, Not, IsNan,
    Add, Sub, Mul, Div, Pow, Min, Max, Mod, FloatMod, And, Or, Xor,
    Equal, Less, LessOrEqual, Greater, GreaterOrEqual,
    Where,
};
// clang-format on

/// output = function(inputs...), for up to three inputs of the output's shape.
struct Elementwise {
    Function function = Function::Identity;
    float alpha = 0;  ///< Clip's lower bound; the slope of LeakyRelu and HardSigmoid.
    float beta = 0;   ///< Clip's upper bound; HardSigmoid's offset.
};

/// How a window slides along one axis of a feature map.
struct Slide {
    int size = 1;
    int stride = 1;
    int dilation = 1;
    int padding = 0;  ///< Before the first pixel. What follows the last is told by the output.

    FM_INLINE int source(int position, int tap) const { return position * stride + tap * dilation - padding; }
};

struct Window {
    Slide y;
    Slide x;

    FM_INLINE int taps() const { return y.size * x.size; }
};

enum class Residual : uint8_t { None, BeforeActivation, AfterActivation };

/// Convolves packed feature maps, as if they were concatenated along their channels, into a feature
/// map of any type and strides. If there is a residual, it is the last input, and has whole groups.
/// Weights are [output channel][y][x][input channel], and are rounded to FP16.
struct Convolution {
    Window window;
    Elementwise activation;
    Residual residual = Residual::None;
    int residualShift = 0;   ///< The residual is enlarged by 2 to this power, repeating pixels.
    bool depthwise = false;  ///< One input of whole groups; weights are [channel][y][x].

    FM_INLINE int sourceCount(const Operands& operands) const {
        return operands.inputCount - (residual == Residual::None ? 0 : 1);
    }
};

/// The maximum or the mean of each window of a feature map.
struct Pool {
    Window window;
    bool average = false;
    bool countsPadding = false;
};

enum class Interpolation : uint8_t { Nearest, Linear, Cubic };

/// Resamples a feature map: output pixel p looks at `p * scale + shift` in the input. Nearest
/// takes the pixel at or below that.
struct Resize {
    Interpolation interpolation = Interpolation::Nearest;
    float scaleY = 1;
    float shiftY = 0;
    float scaleX = 1;
    float shiftX = 0;
    float cubicCoefficient = 0;
};

/// Samples inputs[0], [B,C,H,W], bilinearly at the points inputs[1], [B,h,w,2], which run from -1
/// to 1 across it. Outside it is zero.
struct GridSample {
    bool alignCorners = false;
};

/// Both inputs have the output's shape. An element of inputs[0] is read `stride` further on for
/// each unit of the index in inputs[1]. Negative indices count from `extent`; all are clamped.
struct Gather {
    int extent = 0;
    int stride = 0;
};

// clang-format off
enum class RowFunction : uint8_t {
    Sum, Mean, Max, Min, Product, Norm, ArgMax,
    Expectation,         ///< The softmax of inputs[0], weighted by inputs[1] and summed.
    Softmax, LogSoftmax,
    LayerNormalization,  ///< Scaled by inputs[1] and shifted by inputs[2].
    CumulativeSum,
};
// clang-format on

/// Works along the last axis. All inputs have one shape; the output has that too, or 1 for its last
/// extent where the function gives one number for a row.
struct RowWise {
    RowFunction function = RowFunction::Sum;
    float epsilon = 0;
};

/// The indices of the largest elements along the last axis, as many as the output holds, largest
/// first. Ties go to the lower index; NaN counts as largest, so that it is never lost.
struct TopK {
    static constexpr int limit = 4096;
};

/// [..., M, K] times [..., K, N], both rounded to FP16, times `scale`. Leading axes are equal.
struct MatrixProduct {
    float scale = 1;
};

/// softmax(scale * queries * keys transposed) * values, for [..., M, D], [..., N, D] and [..., N, E], without
/// ever storing the M by N weights. The inputs are FP16, in rows of whole, aligned groups.
struct Attention {
    static constexpr int longestRow = 96;
    float scale = 1;
};

using Parameters = std::variant<Elementwise, Convolution, Pool, Resize, GridSample, Gather, RowWise, TopK,
                                MatrixProduct, Attention>;

}  // namespace framemill::network

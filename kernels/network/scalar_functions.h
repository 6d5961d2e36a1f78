#pragma once

// The arithmetic of Elementwise, for the host and the device alike. No function hides a NaN.

#include <cmath>

#include "kernels/network/operations.h"

namespace framemill::network {

template <class T>
FM_INLINE T maximum(T a, T b) {
    if constexpr (std::is_floating_point_v<T>) {
        if (std::isnan(a)) return a;
    }
    return a > b ? a : b;
}

template <class T>
FM_INLINE T minimum(T a, T b) {
    if constexpr (std::is_floating_point_v<T>) {
        if (std::isnan(a)) return a;
    }
    return a < b ? a : b;
}

template <class T>
FM_INLINE T clip(T x, T low, T high) {
    if (x < low) return low;
    return x > high ? high : x;
}

FM_INLINE float sigmoid(float x) {
    return 1 / (1 + expf(-x));
}
FM_INLINE float leakyRelu(float x, float slope) {
    return x < 0 ? x * slope : x;
}
FM_INLINE float hardSigmoid(float x, float slope, float offset) {
    return clip(x * slope + offset, 0.F, 1.F);
}
FM_INLINE float hardSwish(float x) {
    return x * hardSigmoid(x, 1.F / 6, 0.5F);
}
FM_INLINE float gelu(float x) {
    return 0.5F * x * (1 + erff(x * static_cast<float>(M_SQRT1_2)));
}
FM_INLINE float geluTanh(float x) {
    constexpr auto rootOfTwoOverPi = static_cast<float>(M_2_SQRTPI * M_SQRT1_2);
    return 0.5F * x * (1 + tanhf(rootOfTwoOverPi * (x + 0.044715F * x * x * x)));
}

/// The functions that are the same for integers and floats.
template <class T>
FM_INLINE T applyCommon(Function function, T a, T b, T c) {
    using enum Function;
    switch (function) {
    case Abs: return a < 0 ? -a : a;
    case Neg: return -a;
    case Not: return static_cast<T>(a == 0);
    case Add: return a + b;
    case Sub: return a - b;
    case Mul: return a * b;
    case Min: return minimum(a, b);
    case Max: return maximum(a, b);
    case And: return static_cast<T>(a != 0 && b != 0);
    case Or: return static_cast<T>(a != 0 || b != 0);
    case Xor: return static_cast<T>((a != 0) != (b != 0));
    case Equal: return static_cast<T>(a == b);
    case Less: return static_cast<T>(a < b);
    case LessOrEqual: return static_cast<T>(a <= b);
    case Greater: return static_cast<T>(a > b);
    case GreaterOrEqual: return static_cast<T>(a >= b);
    case Where: return a != 0 ? b : c;
    default: return a;
    }
}

FM_INLINE float apply(const Elementwise& operation, float a, float b = 0, float c = 0) {
    using enum Function;
    switch (operation.function) {
    case Clip: return clip(a, operation.alpha, operation.beta);
    case LeakyRelu: return leakyRelu(a, operation.alpha);
    case Sigmoid: return sigmoid(a);
    case Silu: return a * sigmoid(a);
    case HardSigmoid: return hardSigmoid(a, operation.alpha, operation.beta);
    case HardSwish: return hardSwish(a);
    case Gelu: return gelu(a);
    case GeluTanh: return geluTanh(a);
    case Tanh: return tanhf(a);
    case Erf: return erff(a);
    case Exp: return expf(a);
    case Log: return logf(a);
    case Sqrt: return sqrtf(a);
    case Sin: return sinf(a);
    case Cos: return cosf(a);
    case Softplus: return maximum(a, 0.F) + log1pf(expf(-fabsf(a)));
    case Reciprocal: return 1 / a;
    case Floor: return floorf(a);
    case Ceil: return ceilf(a);
    case Round: return rintf(a);
    case IsNan: return static_cast<float>(std::isnan(a));
    case Div: return a / b;
    case Pow: return b == 2 ? a * a : powf(a, b);
    case Mod:
    case FloatMod: return fmodf(a, b);
    default: return applyCommon(operation.function, a, b, c);
    }
}

/// For Int32 operands, widened so that nothing overflows. A division by zero gives zero.
FM_INLINE int64_t applyToIntegers(const Elementwise& operation, int64_t a, int64_t b, int64_t c) {
    using enum Function;
    switch (operation.function) {
    case Div: return b == 0 ? 0 : a / b;
    case FloatMod: return b == 0 ? 0 : a % b;
    case Mod: return b == 0 ? 0 : (a % b + b) % b;
    case IsNan: return 0;
    case Clip:
    case Pow: return llrintf(apply(operation, static_cast<float>(a), static_cast<float>(b)));
    default: return applyCommon(operation.function, a, b, c);
    }
}

}  // namespace framemill::network

#pragma once

#include "kernels/network/convolution_layout.h"
#include "kernels/network/device.cuh"
#include "kernels/network/scalar_functions.h"

namespace framemill::network {

/// x * sigmoid(x) with one special-function instruction, to within FP16's precision of x.
__device__ __forceinline__ float fastSilu(float x) {
    const float half = 0.5F * x;
    float hyperbolicTangent;
    asm("tanh.approx.f32 %0, %1;" : "=f"(hyperbolicTangent) : "f"(half));
    return fmaf(half, hyperbolicTangent, half);
}

/// Calls `forEach` with the activation as a function object, so that the choice is made outside its loops.
template <class ForEach>
__device__ __forceinline__ void activate(const Elementwise& activation, ForEach forEach) {
    const float alpha = activation.alpha;
    const float beta = activation.beta;
    switch (activation.function) {
    case Function::Silu: return forEach([](float x) { return fastSilu(x); });
    case Function::Clip: return forEach([=](float x) { return clip(x, alpha, beta); });
    case Function::LeakyRelu: return forEach([=](float x) { return leakyRelu(x, alpha); });
    case Function::Sigmoid: return forEach([](float x) { return __fdividef(1, 1 + __expf(-x)); });
    case Function::HardSigmoid: return forEach([=](float x) { return hardSigmoid(x, alpha, beta); });
    case Function::HardSwish: return forEach([](float x) { return hardSwish(x); });
    case Function::Gelu: return forEach([](float x) { return gelu(x); });
    default: return;
    }
}

/// Of a convolution's output.
struct Pixel {
    int image;
    int y;
    int x;
    bool exists;
};

/// Where a pixel's first channel lies in some map.
struct PixelAddress {
    std::byte* first;
    bool exists;

    /// The map is smaller than the output by 2 to the power of `shift`.
    template <class T>
    __device__ __forceinline__ static PixelAddress in(const Tensor& map, const Pixel& pixel, int shift = 0) {
        T* first = map.elements<T>(pixel.image) + map.offset(0, pixel.y >> shift, pixel.x >> shift);
        return {reinterpret_cast<std::byte*>(first), pixel.exists};
    }
};

/// One thread's share of a convolution's sums, as the tensor cores hold them: for each of `tiles` tiles,
/// two pixels by a quarter of a slice of `width` channels.
template <int width, int tiles>
struct Accumulators {
    static constexpr int pixels = 2 * tiles;
    float sums[tiles][width / 2];

    /// Starts from the bias.
    __device__ __forceinline__ Accumulators(const Epilogue& epilogue, int firstChannel) {
        forEachRun(firstChannel, [&]<int count>(int run, int channel) {
#pragma unroll
            for (int i = 0; i < count; i += 4) {
                const float4 bias = __ldg(reinterpret_cast<const float4*>(epilogue.bias + channel + i));
#pragma unroll
                for (int pixel = 0; pixel < pixels; ++pixel) {
                    at(pixel, run, i) = bias.x;
                    at(pixel, run, i + 1) = bias.y;
                    at(pixel, run, i + 2) = bias.z;
                    at(pixel, run, i + 3) = bias.w;
                }
            }
        });
    }

    /// `locate(i, address)` gives `address(Pixel)` for row i % 2 * 8 + lane / 4 of tile i / 2. The whole warp
    /// calls it.
    template <class Locate>
    __device__ __forceinline__ void finish(const Epilogue& epilogue, int firstChannel, Locate locate) {
        if (epilogue.residualUse == Residual::BeforeActivation) addResidual(epilogue, firstChannel, locate);
        activate(epilogue.activation, [&](auto function) {
#pragma unroll
            for (int i = 0; i < tiles * width / 2; ++i) {
                float& sum = sums[i / (width / 2)][i % (width / 2)];
                sum = function(sum);
            }
        });
        if (epilogue.residualUse == Residual::AfterActivation) addResidual(epilogue, firstChannel, locate);
        const Tensor& output = epilogue.output;
        if (epilogue.storesGroups)
            storeGroups(output, firstChannel, locate);
        else if (output.type == DataType::Float32)
            storeElements<float>(output, firstChannel, locate);
        else
            storeElements<Half>(output, firstChannel, locate);
    }

private:
    /// The sum for the thread's `index`th channel in the run that starts at column `run`.
    __device__ __forceinline__ float& at(int pixel, int run, int index) {
        return sums[pixel / 2][run / 2 + index / 2 * 4 + pixel % 2 * 2 + index % 2];
    }

    /// Calls `action<count>(run, channel)` for each run of `count` channels that the thread holds.
    template <class Action>
    __device__ __forceinline__ static void forEachRun(int firstChannel, Action action) {
        const int quarter = threadIdx.x % 4;
#pragma unroll
        for (int run = 0; run + 32 <= width; run += 32)
            action.template operator()<8>(run, firstChannel + run + quarter * 8);
        if constexpr (width % 32 != 0)
            action.template operator()<4>(width - 16, firstChannel + width - 16 + quarter * 4);
    }

    /// What does not exist reads the map's first elements instead: without branches, the loads overlap.
    template <class Locate>
    __device__ __forceinline__ void addResidual(const Epilogue& epilogue, int firstChannel, Locate locate) {
        const Tensor& map = epilogue.residual;
        const int shift = epilogue.residualShift;
#pragma unroll
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const PixelAddress place =
                locate(pixel, [&](const Pixel& own) { return PixelAddress::in<Half>(map, own, shift); });
            const auto* channels = reinterpret_cast<const Half*>(place.exists ? place.first : map.data);
            forEachRun(firstChannel, [&]<int count>(int run, int channel) {
                const auto values = Halves<count>::load(channels + (channel < map.channels() ? channel : 0));
#pragma unroll
                for (int i = 0; i < count; ++i) at(pixel, run, i) += values[i];
            });
        }
    }

    template <class Locate>
    __device__ __forceinline__ void storeGroups(const Tensor& map, int firstChannel, Locate locate) {
#pragma unroll
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const PixelAddress place =
                locate(pixel, [&](const Pixel& own) { return PixelAddress::in<Half>(map, own); });
            auto* channels = reinterpret_cast<Half*>(place.first);
            forEachRun(firstChannel, [&]<int count>(int run, int channel) {
                Halves<count> values;
#pragma unroll
                for (int i = 0; i < count; i += 2)
                    values.pairs[i / 2] = __floats2half2_rn(at(pixel, run, i), at(pixel, run, i + 1));
                values.storeIf(place.exists && channel < map.channels(), channels + channel);
            });
        }
    }

    template <class T, class Locate>
    __device__ __forceinline__ void storeElements(const Tensor& map, int firstChannel, Locate locate) {
#pragma unroll
        for (int pixel = 0; pixel < pixels; ++pixel) {
            const PixelAddress place =
                locate(pixel, [&](const Pixel& own) { return PixelAddress::in<T>(map, own); });
            if (!place.exists) continue;
            forEachRun(firstChannel, [&]<int count>(int run, int channel) {
                T* element = reinterpret_cast<T*>(place.first) + map.offset(channel, 0, 0);
#pragma unroll
                for (int i = 0; i < count; ++i) {
                    if (channel + i < map.channels()) *element = static_cast<T>(at(pixel, run, i));
                    element += map.strides[ChannelAxis];
                }
            });
        }
    }
};

}  // namespace framemill::network

#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>

#include "kernels/host_device.h"

namespace framemill {

/// Where a picture lies in a network's input: resized to `width` x `height`, with its corner at `left`,
/// `top`. What reaches outside the input is cut, and what it does not cover is padding.
struct InputWindow {
    int left = 0;
    int top = 0;
    int width = 0;
    int height = 0;
};

/// Borrowed 8-bit BGR pixels and their place in the input.
struct InputPicture {
    const uint8_t* pixels = nullptr;
    size_t pitch = 0;
    int width = 0;
    int height = 0;
    InputWindow window;
};

enum class ResizeFilter : uint8_t {
    /// OpenCV's INTER_LINEAR, which reads four pixels however much it shrinks.
    Linear,
    /// Pillow's BILINEAR and BICUBIC, which widen with the reduction, so that every pixel counts.
    Antialiased,
    Bicubic,
};

/// How 8-bit pixels become a network's numbers. `mean` and `deviation` are in the network's channel order.
struct InputColors {
    bool isRgb = true;
    uint8_t padding = 0;
    float divisor = 255;
    std::array<float, 3> mean{0, 0, 0};
    std::array<float, 3> deviation{1, 1, 1};
    /// 1 for a network that takes grey, which the pictures must be too.
    int channels = 3;
    ResizeFilter filter = ResizeFilter::Linear;

    FM_HOST_DEVICE int bgrIndex(int channel) const { return isRgb ? 2 - channel : channel; }
    FM_HOST_DEVICE float normalized(int channel, int level) const {
        return channel < channels ? (float(level) / divisor - mean[channel]) / deviation[channel] : 0;
    }
};

/// Two neighbouring source pixels along one axis, with weights in 2048ths.
struct LinearTaps {
    int first;
    int second;
    int firstWeight;
    int secondWeight;
};

/// Source pixels for each resized one, computed as OpenCV does.
FM_HOST_DEVICE inline double resizeStep(int sourceLength, int resizedLength) {
    return 1 / (double(resizedLength) / sourceLength);
}

/// OpenCV gives an edge column all the weight, but lets an edge row share it with itself, which rounds
/// differently.
FM_HOST_DEVICE inline LinearTaps linearTaps(int position, double step, int sourceLength, bool isColumn) {
    const auto center = float((position + 0.5) * step - 0.5);
    const auto first = int(floorf(center));
    const bool isEdge = first < 0 || first >= sourceLength - 1;
    const float fraction = isColumn && isEdge ? 0 : center - float(first);
    return {std::clamp(first, 0, sourceLength - 1), std::clamp(first + 1, 0, sourceLength - 1),
            int(rintf((1 - fraction) * 2048)), int(rintf(fraction * 2048))};
}

/// One level of the resized picture, bit for bit as cv::resize with INTER_LINEAR gives it.
FM_HOST_DEVICE inline int linearSample(const InputPicture& picture, const LinearTaps& x, const LinearTaps& y,
                                       int bgrIndex) {
    const auto across = [&](int row) {
        const uint8_t* levels = picture.pixels + row * picture.pitch + bgrIndex;
        return (levels[x.first * 3] * x.firstWeight + levels[x.second * 3] * x.secondWeight) >> 4;
    };
    return ((y.firstWeight * across(y.first) >> 16) + (y.secondWeight * across(y.second) >> 16) + 2) >> 2;
}

/// Cuts, resizes, pads and normalises pictures in device memory into `input`: FP16 [picture, height, width,
/// 4], the unused channels being 0. Does not wait; `pictures` is a host array, read before this returns. A
/// filter other than Linear takes memory for its weights, and may throw OutOfMemory.
void fillNetworkInput(std::span<const InputPicture> pictures, const InputColors& colors, int width,
                      int height, void* input, cudaStream_t stream);

/// The same for one picture in host memory, into FP32 [channels, height, width].
void fillNetworkInputOnCpu(const InputPicture& picture, const InputColors& colors, int width, int height,
                           float* input);

}  // namespace framemill

#pragma once

// The inverse cosine transform, rounded as libjpeg-turbo's "islow" and FFmpeg's "simple" one round it. Both
// multiply by a matrix of integers, once along each axis, so the weights and the shifts decide every bit.

#include <algorithm>
#include <array>

#include "kernels/host_device.h"
#include "kernels/jpeg/picture.h"

namespace framemill::jpeg {

/// Row after row: coefficients before the transform, and samples, not yet clamped, after it.
using Block = std::array<int, blockArea>;

/// The libraries' vector code works in 16 bits, and gives other pixels once those overflow. That takes more
/// than this root of the sum of a block's squared coefficients. An all-black block has 1,024.
constexpr int largestNorm = 1400;

/// Of the eight coefficients in the first four samples. The other four mirror them.
using Weights = std::array<std::array<int, blockSide>, blockSide / 2>;

/// Transforms the eight values from `first` on that lie `stride` apart.
FM_INLINE void transformLine(Block& block, int first, int stride, const Weights& weights, int bias,
                             int shift) {
    std::array<int, blockSide> line;
    FM_UNROLL
    for (int i = 0; i < blockSide; ++i) line[i] = block[first + i * stride];
    FM_UNROLL
    for (int sample = 0; sample < blockSide / 2; ++sample) {
        int even = bias, odd = 0;
        FM_UNROLL
        for (int i = 0; i < blockSide; i += 2) {
            even += weights[sample][i] * line[i];
            odd += weights[sample][i + 1] * line[i + 1];
        }
        block[first + sample * stride] = (even + odd) >> shift;
        block[first + (blockSide - 1 - sample) * stride] = (even - odd) >> shift;
    }
}

FM_INLINE void transformLikeLibjpeg(Block& block) {
    constexpr Weights weights{{{8192, 11363, 10703, 9633, 8192, 6437, 4433, 2260},
                               {8192, 9633, 4433, -2259, -8192, -11362, -10704, -6436},
                               {8192, 6437, -4433, -11362, -8192, 2261, 10704, 9633},
                               {8192, 2260, -10703, -6436, 8192, 9633, -4433, -11363}}};
    FM_UNROLL
    for (int x = 0; x < blockSide; ++x) transformLine(block, x, blockSide, weights, 1 << 10, 11);
    FM_UNROLL
    for (int y = 0; y < blockSide; ++y)
        transformLine(block, y * blockSide, 1, weights, (128 << 18) + (1 << 17), 18);
}

/// False if FFmpeg's 16 bits would overflow between the two axes, where it keeps one bit more.
FM_INLINE bool transformLikeFfmpeg(Block& block) {
    constexpr Weights weights{{{16383, 22725, 21407, 19266, 16383, 12873, 8867, 4520},
                               {16383, 19266, 8867, -4520, -16383, -22725, -21407, -12873},
                               {16383, 12873, -8867, -22725, -16383, 4520, 21407, 19266},
                               {16383, 4520, -21407, -12873, 16383, 19266, -8867, -22725}}};
    block[0] += 128 * blockSide;
    FM_UNROLL
    for (int first = 0; first < blockArea; first += blockSide) {
        int detail = 0;
        FM_UNROLL
        for (int x = 1; x < blockSide; ++x) detail |= block[first + x];
        // A row without detail is multiplied by a round 16,384.
        transformLine(block, first, 1, weights, (1 << 10) + (detail == 0 ? block[first] : 0), 11);
    }
    int largest = 0;
    FM_UNROLL
    for (const int value : block) largest = std::max(largest, value < 0 ? -value : value);
    FM_UNROLL
    for (int x = 0; x < blockSide; ++x) transformLine(block, x, blockSide, weights, 16383 * 32, 20);
    return largest < INT16_MAX - 32;
}

}  // namespace framemill::jpeg

#pragma once

// The arithmetic of YUV to BGR, free of CUDA, so that the CPU and the GPU run the very same code.

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace framemill {

struct Bgr {
    uint8_t blue;
    uint8_t green;
    uint8_t red;
};

/// Fixed-point factors, rounded as in the x86 code of FFmpeg's scaler. That is what OpenCV, and so
/// Roboflow, reads video with, and copying it gives the same bits on every path.
struct YuvMatrix {
    int lumaOffset = 0;
    int luma = 0;
    int crToRed = 0;
    int cbToBlue = 0;
    int cbToGreen = 0;
    int crToGreen = 0;

    /// `table` is what sws_getCoefficients() gives for the colour space.
    static constexpr YuvMatrix from(const int* table, bool isFullRange) {
        const auto factor = [](int64_t value) { return int((value + 4) >> 3); };
        const auto chroma = [&](int64_t value) { return factor(isFullRange ? value * 224 / 255 : value); };
        return {isFullRange ? 0 : 16 << 3, factor(isFullRange ? 1 << 16 : (255 << 16) / 219),
                chroma(table[0]),          chroma(table[1]),
                chroma(-table[2]),         chroma(-table[3])};
    }

    /// Of samples that are scaled to 11 bits.
    constexpr Bgr colourOf(int brightness, int cb, int cr) const {
        const auto saturate = [](int value) { return uint8_t(std::clamp(value, 0, 255)); };
        const int grey = (brightness - lumaOffset) * luma >> 16;
        const int blueness = cb - (128 << 3), redness = cr - (128 << 3);
        return {saturate(grey + (blueness * cbToBlue >> 16)),
                saturate(grey + (blueness * cbToGreen >> 16) + (redness * crToGreen >> 16)),
                saturate(grey + (redness * crToRed >> 16))};
    }
};

/// Borrowed 4:2:0 samples in host or GPU memory, with planar or interleaved chroma.
struct YuvFrame {
    const uint8_t* luma = nullptr;
    const uint8_t* cb = nullptr;
    const uint8_t* cr = nullptr;
    /// Bytes from one row to the next.
    size_t lumaPitch = 0;
    size_t chromaPitch = 0;
    /// Bytes from one chroma sample to the next of its kind.
    int chromaStep = 1;
    /// 8, or the bits up to the highest used one of a little-endian word: 10 for yuv420p10, 16 for P010.
    int bits = 8;
    int width = 0;
    int height = 0;
    YuvMatrix matrix;

    /// Chroma is repeated, not interpolated, again as in FFmpeg.
    constexpr Bgr pixel(int x, int y) const {
        const size_t chromaOffset = size_t(y / 2) * chromaPitch + size_t(x / 2) * chromaStep;
        return matrix.colourOf(sample(luma + y * lumaPitch + (bits > 8 ? 2 * x : x)),
                               sample(cb + chromaOffset), sample(cr + chromaOffset));
    }

private:
    /// Scaled to 11 bits.
    constexpr int sample(const uint8_t* at) const {
        return bits > 8 ? ((at[0] | at[1] << 8) << 11) >> bits : at[0] << 3;
    }
};

}  // namespace framemill

#pragma once

// From the planes to upright BGR pixels, a run of eight at a time.

#include "kernels/jpeg/blocks.h"

namespace framemill::jpeg {

constexpr int runLength = 8;
using Run = std::array<int, runLength>;

/// One chroma plane's values for the pixels from (x, y) on. Where libjpeg doubles chroma, a pixel takes 3/4
/// of the nearest sample and 1/4 of the next; it rounds up and down in turn. Otherwise samples are repeated.
FM_INLINE Run chromaOfRun(const Task& task, const Plane& plane, int x, int y) {
    const int shiftX = task.chromaShiftX, shiftY = task.chromaShiftY;
    const int lastX = (task.width - 1) >> shiftX, lastY = (task.height - 1) >> shiftY;
    const bool blends = !task.isVideoFrame && shiftY <= 1 && (shiftX == 0 || (shiftX == 1 && lastX > 1));
    const int nearY = y >> shiftY;
    const int farY = blends && shiftY == 1 ? std::min(std::max(nearY + y % 2 * 2 - 1, 0), lastY) : nearY;
    const uint8_t *near = plane.samples + nearY * plane.pitch(), *far = plane.samples + farY * plane.pitch();
    const auto fourfold = [&](int column) { return 3 * near[column] + far[column]; };

    Run run;
    if (!blends || shiftX == 0) {
        FM_UNROLL
        for (int i = 0; i < runLength; ++i) run[i] = (fourfold((x + i) >> shiftX) + 1 + y % 2) >> 2;
        return run;
    }
    std::array<int, runLength / 2 + 2> columns;
    FM_UNROLL
    for (int i = 0; i < runLength / 2 + 2; ++i)
        columns[i] = fourfold(std::min(std::max(x / 2 + i - 1, 0), lastX));
    const int evenBias = shiftY == 1 ? 8 : 4, oddBias = shiftY == 1 ? 7 : 8;
    FM_UNROLL
    for (int i = 0; i < runLength / 2; ++i) {
        run[2 * i] = (3 * columns[i + 1] + columns[i] + evenBias) >> 4;
        run[2 * i + 1] = (3 * columns[i + 1] + columns[i + 2] + oddBias) >> 4;
    }
    return run;
}

/// JFIF's formula in libjpeg's 16 fractional bits.
constexpr Bgr photoColourOf(int luma, int cb, int cr) {
    const int grey = (luma << 16) + (1 << 15), blueness = cb - 128, redness = cr - 128;
    return {clampedSample((grey + 116130 * blueness) >> 16),
            clampedSample((grey - 22554 * blueness - 46802 * redness) >> 16),
            clampedSample((grey + 91881 * redness) >> 16)};
}

using RunPixels = std::array<Bgr, runLength>;

FM_INLINE RunPixels pixelsOfRun(const Task& task, int x, int y) {
    const Bytes8 luma =
        *reinterpret_cast<const Bytes8*>(task.planes[0].samples + y * task.planes[0].pitch() + x);
    RunPixels pixels;
    if (task.planes[1].blocks == 0) {
        FM_UNROLL
        for (int i = 0; i < runLength; ++i) pixels[i] = {luma.values[i], luma.values[i], luma.values[i]};
        return pixels;
    }
    const Run cb = chromaOfRun(task, task.planes[1], x, y), cr = chromaOfRun(task, task.planes[2], x, y);
    if (task.isVideoFrame) {
        FM_UNROLL
        for (int i = 0; i < runLength; ++i)
            pixels[i] = task.videoColours.colourOf(luma.values[i] << 3, cb[i] << 3, cr[i] << 3);
    } else {
        FM_UNROLL
        for (int i = 0; i < runLength; ++i) pixels[i] = photoColourOf(luma.values[i], cb[i], cr[i]);
    }
    return pixels;
}

/// Writes the pixels that are stored from (x, y) on, where x is a multiple of `runLength`.
FM_HOST_DEVICE inline void paintRun(const Task& task, int x, int y) {
    const RunPixels pixels = pixelsOfRun(task, x, y);
    const BgrSurface target = task.target;
    const Orientation orientation = task.orientation;
    const int length = task.width - x;
    if (orientation == Orientation{} && length >= runLength) {
        std::array<Bytes8, 3> words;
        FM_UNROLL
        for (int i = 0; i < 3 * runLength; ++i) {
            const Bgr pixel = pixels[i / 3];
            words[i / 8].values[i % 8] = i % 3 == 0 ? pixel.blue : i % 3 == 1 ? pixel.green : pixel.red;
        }
        *reinterpret_cast<std::array<Bytes8, 3>*>(target.data + y * target.pitch + 3 * x) = words;
        return;
    }
    FM_UNROLL
    for (int i = 0; i < runLength; ++i) {
        const Orientation::Position at = orientation.shown(x + i, y, target.width, target.height);
        if (i < length) reinterpret_cast<Bgr*>(target.data + at.y * target.pitch)[at.x] = pixels[i];
    }
}

}  // namespace framemill::jpeg

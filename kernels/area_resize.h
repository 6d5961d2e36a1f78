#pragma once

#include <cfloat>

#include "kernels/network_input.h"

namespace framemill {

/// The source pixels that one resized pixel covers along one axis, and their shares of it.
struct AreaTaps {
    int first;
    int end;
    float firstShare;
    float innerShare;
    float lastShare;

    FM_HOST_DEVICE AreaTaps(int position, double step, int sourceLength) {
        const double from = position * step, to = from + step, length = fmin(step, sourceLength - from);
        const int wholeEnd = std::min(int(floor(to)), sourceLength - 1);
        const int wholeFirst = std::min(int(ceil(from)), wholeEnd);
        // OpenCV leaves out slivers.
        first = wholeFirst - (wholeFirst - from > 1e-3 ? 1 : 0);
        end = wholeEnd + (to - wholeEnd > 1e-3 ? 1 : 0);
        innerShare = float(1 / length);
        lastShare = end > wholeEnd ? float(fmin(fmin(to - wholeEnd, 1.0), length) / length) : innerShare;
        firstShare = first < wholeFirst ? float((wholeFirst - from) / length)
                     : end - first > 1  ? innerShare
                                        : lastShare;
    }

    FM_HOST_DEVICE float share(int pixel) const {
        return pixel == first ? firstShare : pixel == end - 1 ? lastShare : innerShare;
    }
};

/// Where OpenCV enlarges "by area", it mixes two pixels only across the seam between them.
FM_HOST_DEVICE inline LinearTaps seamTaps(int position, int sourceLength, int resizedLength, bool isColumn) {
    const auto first = int(floor(position * resizeStep(sourceLength, resizedLength)));
    const auto beyond = float(position + 1 - (first + 1) * (double(resizedLength) / sourceLength));
    const float fraction =
        beyond <= 0 || (isColumn && first >= sourceLength - 1) ? 0 : beyond - floorf(beyond);
    return {std::min(first, sourceLength - 1), std::min(first + 1, sourceLength - 1),
            int(rintf((1 - fraction) * 2048)), int(rintf(fraction * 2048))};
}

/// One level of `picture` resized to its window's size, as cv::resize with INTER_AREA gives it.
FM_HOST_DEVICE inline int areaSample(const InputPicture& picture, int x, int y, int bgrIndex) {
    const int width = picture.window.width, height = picture.window.height;
    const double stepX = resizeStep(picture.width, width), stepY = resizeStep(picture.height, height);
    if (stepX < 1 || stepY < 1)
        return linearSample(picture, seamTaps(x, picture.width, width, true),
                            seamTaps(y, picture.height, height, false), bgrIndex);

    const auto level = [&](int column, int row) {
        return picture.pixels[row * picture.pitch + column * 3 + bgrIndex];
    };
    const auto wholeX = int(rint(stepX)), wholeY = int(rint(stepY));
    if (fabs(stepX - wholeX) < DBL_EPSILON && fabs(stepY - wholeY) < DBL_EPSILON) {
        int64_t sum = 0;
        for (int row = y * wholeY; row < (y + 1) * wholeY; ++row)
            for (int column = x * wholeX; column < (x + 1) * wholeX; ++column) sum += level(column, row);
        return wholeX == 2 && wholeY == 2 ? int(sum + 2) / 4
                                          : int(rintf(float(sum) * (1 / float(wholeX * wholeY))));
    }

    const AreaTaps across(x, stepX, picture.width), down(y, stepY, picture.height);
    float sum = 0;
    for (int row = down.first; row < down.end; ++row) {
        float rowSum = 0;
        for (int column = across.first; column < across.end; ++column)
            rowSum += float(level(column, row)) * across.share(column);
        sum += rowSum * down.share(row);
    }
    return std::min(int(rintf(sum)), 255);
}

/// Resizes `picture`, in device memory, to its window's size. Its CPU twin is cv::resize with INTER_AREA.
/// Enqueues only.
void resizeByArea(const InputPicture& picture, uint8_t* target, size_t targetPitch, cudaStream_t stream);

}  // namespace framemill

#include "engine/media/video_colours.h"

#include <array>
#include <cstdint>

#include <opencv2/core.hpp>

#include "engine/media/ffmpeg.h"

namespace framemill::media {
namespace {

/// Two rows of each of blue, green and red, apart, so that the loops over them are vectorised.
using RowPairs = std::array<cv::Mat, 3>;

void fillLuma(const RowPairs& colours, int row, uint8_t* __restrict luma) {
    const uint8_t *blue = colours[0].ptr(row), *green = colours[1].ptr(row), *red = colours[2].ptr(row);
    for (int x = 0, width = colours[0].cols; x < width; ++x)
        luma[x] = uint8_t(uint16_t(47 * red[x] + 157 * green[x] + 16 * blue[x] + (16 << 8) + 128) >> 8);
}

void fillChroma(const RowPairs& colours, uint8_t* __restrict cb, uint8_t* __restrict cr) {
    const uint8_t *blues = colours[0].data, *greens = colours[1].data, *reds = colours[2].data;
    const ptrdiff_t width = colours[0].cols;
    for (ptrdiff_t x = 0; x < width / 2; ++x) {
        const auto mean = [&](const uint8_t* rows) {
            return (rows[2 * x] + rows[2 * x + 1] + rows[width + 2 * x] + rows[width + 2 * x + 1] + 2) >> 2;
        };
        const int blue = mean(blues), green = mean(greens), red = mean(reds);
        cb[x] = uint8_t(uint16_t(112 * blue - 86 * green - 26 * red + (128 << 8) + 128) >> 8);
        cr[x] = uint8_t(uint16_t(112 * red - 102 * green - 10 * blue + (128 << 8) + 128) >> 8);
    }
}

}  // namespace

void fillWithBt709(const cv::Mat& bgr, AVFrame& frame) {
    const auto rowOf = [&](int plane, int y) {
        return frame.data[plane] + ptrdiff_t{y} * frame.linesize[plane];
    };
    RowPairs colours;
    for (int y = 0; y < bgr.rows; y += 2) {
        cv::split(bgr.rowRange(y, y + 2), colours.data());
        for (const int row : {0, 1}) fillLuma(colours, row, rowOf(0, y + row));
        fillChroma(colours, rowOf(1, y / 2), rowOf(2, y / 2));
    }
}

}  // namespace framemill::media

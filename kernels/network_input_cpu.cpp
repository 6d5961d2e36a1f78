#include <opencv2/imgproc.hpp>

#include "kernels/network_input.h"

namespace framemill {
namespace {

/// The part `visible` of the resized picture.
cv::Mat resizedPart(const InputPicture& picture, const cv::Rect& visible) {
    const cv::Mat source(picture.height, picture.width, CV_8UC3, const_cast<uint8_t*>(picture.pixels),
                         picture.pitch);
    const cv::Size size(picture.window.width, picture.window.height);
    if (size == source.size()) return source(visible);

    cv::Mat resized;
    if (int64_t{size.width} * size.height <= 8 * int64_t{visible.area()}) {
        cv::resize(source, resized, size, 0, 0, cv::INTER_LINEAR);
        return resized(visible);
    }
    // Most of it would be cut away, and a long strip would grow to gigabytes first.
    resized.create(visible.size(), CV_8UC3);
    const double stepX = resizeStep(picture.width, size.width);
    const double stepY = resizeStep(picture.height, size.height);
    for (int y = 0; y < visible.height; ++y) {
        const LinearTaps rows = linearTaps(visible.y + y, stepY, picture.height, false);
        for (int x = 0; x < visible.width; ++x) {
            const LinearTaps columns = linearTaps(visible.x + x, stepX, picture.width, true);
            for (int c = 0; c < 3; ++c) resized.ptr(y)[x * 3 + c] = linearSample(picture, columns, rows, c);
        }
    }
    return resized;
}

}  // namespace

void fillNetworkInputOnCpu(const InputPicture& picture, const InputColors& colors, int width, int height,
                           float* input) {
    const InputWindow& window = picture.window;
    const cv::Rect covered =
        cv::Rect(window.left, window.top, window.width, window.height) & cv::Rect(0, 0, width, height);
    const cv::Mat resized = resizedPart(picture, covered - cv::Point(window.left, window.top));

    for (int channel = 0; channel < colors.channels; ++channel) {
        std::array<float, 256> values{};
        for (int level = 0; level < 256; ++level) values[level] = colors.normalized(channel, level);
        float* plane = input + size_t(channel) * width * height;
        if (covered.area() < width * height) std::fill_n(plane, width * height, values[colors.padding]);
        for (int y = 0; y < covered.height; ++y) {
            const uint8_t* levels = resized.ptr(y) + colors.bgrIndex(channel);
            float* row = plane + size_t(covered.y + y) * width + covered.x;
            for (int x = 0; x < covered.width; ++x) row[x] = values[levels[x * 3]];
        }
    }
}

}  // namespace framemill

#include <vector>

#include <opencv2/imgproc.hpp>

#include "kernels/antialiased_resize.h"
#include "kernels/network_input.h"

namespace framemill {
namespace {

struct TapWeights {
    int first;
    std::vector<int> weights;
};

std::vector<TapWeights> weightsOf(ResizeFilter filter, int start, int end, int sourceLength,
                                  int resizedLength) {
    std::vector<TapWeights> all;
    for (int position = start; position < end; ++position) {
        const FilterTaps taps(filter, position, sourceLength, resizedLength);
        all.push_back({taps.first(), std::vector<int>(taps.count())});
        for (int tap = 0; tap < taps.count(); ++tap) all.back().weights[tap] = taps.weight(tap);
    }
    return all;
}

void filterRow(const uint8_t* source, const std::vector<TapWeights>& columns, uint8_t* target) {
    for (const auto& [first, weights] : columns) {
        const uint8_t* levels = source + size_t(first) * 3;
        std::array<int, 3> sums{};
        for (const int weight : weights)
            for (int& sum : sums) sum += weight * *levels++;
        for (const int sum : sums) *target++ = uint8_t(FilterTaps::levelOf(sum));
    }
}

cv::Mat filteredPart(const cv::Mat& source, cv::Size size, ResizeFilter filter, const cv::Rect& visible) {
    const auto columns = weightsOf(filter, visible.x, visible.br().x, source.cols, size.width);
    const auto rows = weightsOf(filter, visible.y, visible.br().y, source.rows, size.height);
    const int top = rows.front().first, bottom = rows.back().first + int(rows.back().weights.size());
    cv::Mat narrowed(bottom - top, visible.width, CV_8UC3), resized(visible.size(), CV_8UC3);
    for (int y = top; y < bottom; ++y) filterRow(source.ptr(y), columns, narrowed.ptr(y - top));
    for (int y = 0; y < visible.height; ++y) {
        std::vector<int> sums(size_t(visible.width) * 3);
        int row = rows[y].first - top;
        for (const int weight : rows[y].weights) {
            const uint8_t* levels = narrowed.ptr(row++);
            for (int& sum : sums) sum += weight * *levels++;
        }
        std::ranges::transform(sums, resized.ptr(y), FilterTaps::levelOf);
    }
    return resized;
}

/// The part `visible` of the resized picture.
cv::Mat resizedPart(const InputPicture& picture, ResizeFilter filter, const cv::Rect& visible) {
    const cv::Mat source(picture.height, picture.width, CV_8UC3, const_cast<uint8_t*>(picture.pixels),
                         picture.pitch);
    const cv::Size size(picture.window.width, picture.window.height);
    if (size == source.size()) return source(visible);
    if (filter != ResizeFilter::Linear && !visible.empty())
        return filteredPart(source, size, filter, visible);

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
    const cv::Mat resized = resizedPart(picture, colors.filter, covered - cv::Point(window.left, window.top));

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

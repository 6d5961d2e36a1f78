// Times Detections Stitch on 1,000 masks in the 32 slices of a 4K frame, on one core.

#include <algorithm>
#include <chrono>
#include <random>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>
#include <sys/resource.h>

#include "engine/vision/opencv.h"
#include "engine/vision/slice_grid.h"
#include "tests/support/block_runner.h"

using namespace framemill;

namespace {

constexpr int maskCount = 1000;

Detection ellipseIn(const Rect& rect, double confidence) {
    cv::Mat matrix = cv::Mat::zeros(toCv(rect.size()), CV_8UC1);
    const cv::Size axes(rect.width / 2, rect.height / 2);
    cv::ellipse(matrix, cv::Point(axes), axes, 0, 0, 360, 255, cv::FILLED);
    return {.box = {double(rect.x), double(rect.y), double(rect.right()), double(rect.bottom())},
            .confidence = confidence,
            .mask = Mask::fromMatrix(matrix, rect.origin())};
}

/// Objects of one class, from 20 pixels to `largest` a side, anywhere in their slices.
Value::List scatter(const Image& frame, int largest) {
    std::minstd_rand random(largest);
    const auto between = [&](int low, int high) { return low + int(random() % (high - low + 1)); };
    const std::vector<Rect> grid = sliceGrid(frame.size(), {});
    Value::List slices;
    for (size_t slice = 0; slice < grid.size(); ++slice) {
        Detections rows;
        for (size_t i = slice; i < maskCount; i += grid.size()) {
            const Size size{between(20, largest), between(20, largest)};
            const Rect rect{between(0, 640 - size.width), between(0, 640 - size.height), size.width,
                            size.height};
            rows.push_back(ellipseIn(rect, between(400, 1000) / 1000.0));
        }
        slices.emplace_back(foundOn(frame.cropped(grid[slice], "slice"), std::move(rows)));
    }
    return slices;
}

void measure(const std::string& strategy, int largest) {
    const Image frame = blankImage({3840, 2160});
    const Value::Object data{{"reference_image", frame}, {"predictions", scatter(frame, largest)}};
    BlockRunner stitch("detections_stitch@v1", "{'overlap_filtering_strategy': '" + strategy + "'}");
    std::vector<double> milliseconds;
    size_t kept = 0;
    for (int repeat = 0; repeat < 21; ++repeat) {
        const auto start = std::chrono::steady_clock::now();
        kept = stitch.run(data, "predictions").asDetections().size();
        milliseconds.push_back(
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    std::ranges::sort(milliseconds);
    fmt::print("{}, {} masks of 20 to {} pixels: median {:.1f} ms, {} kept\n", strategy, maskCount, largest,
               milliseconds[milliseconds.size() / 2], kept);
}

}  // namespace

int main() {
    cv::setNumThreads(1);
    for (const int largest : {150, 600})
        for (const char* strategy : {"nms", "nmm"}) measure(strategy, largest);
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("peak memory of the whole process: {} MB\n", usage.ru_maxrss / 1000);
}

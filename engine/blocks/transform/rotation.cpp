#include "engine/blocks/transform/rotation.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include "engine/base/errors.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"

namespace framemill::blocks {

void requireFeasible(Size size) {
    constexpr int64_t maxArea = int64_t{1} << 30;  // three gigabytes of pixels
    if (size.area() > 0 && size.area() <= maxArea) return;
    throw StepError(fmt::format("an image of {} x {} pixels cannot be made. Choose another size.", size.width,
                                size.height));
}

Size resizedSize(Size from, std::optional<int> width, std::optional<int> height) {
    if (!width && !height) return from;
    return {width ? *width : truncateToInt(from.width * (double(*height) / from.height)),
            height ? *height : truncateToInt(from.height * (double(*width) / from.width))};
}

Warp rotationOf(Size size, double degrees) {
    const auto [width, height] = size;
    const cv::Point center(width / 2, height / 2);
    cv::Matx23d matrix = cv::getRotationMatrix2D_(center, degrees, 1);
    const double cosine = std::abs(matrix(0, 0)), sine = std::abs(matrix(0, 1));
    Warp warp{{0, 0, 0, 0, 0, 0, 0, 0, 1},
              {int(height * sine + width * cosine), int(height * cosine + width * sine)}};
    requireFeasible(warp.size);
    matrix(0, 2) += warp.size.width / 2.0 - center.x;
    matrix(1, 2) += warp.size.height / 2.0 - center.y;
    std::ranges::copy(matrix.val, warp.matrix.begin());
    return warp;
}

Image rotated(const Image& image, double degrees) {
    const Warp warp = rotationOf(image.size(), degrees);
    auto pixels = deferredPixels(warp.size, image.channels(), [=] {
        cv::Mat turned;
        cv::warpAffine(image.read(), turned, cv::Matx23d(warp.matrix.data()), toCv(warp.size));
        return turned;
    });
    return image.withMovedPixels(std::move(pixels), Transform::ofPixelCenters(warp.matrix));
}

}  // namespace framemill::blocks

#include "engine/blocks/transform/rotation.h"

#include <cmath>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

#include "engine/base/errors.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"

namespace framemill {

void requireFeasible(Size size) {
    constexpr int64_t maxArea = int64_t{1} << 30;  // three gigabytes of pixels
    if (size.area() > 0 && size.area() <= maxArea) return;
    throw StepError(fmt::format("an image of {} x {} pixels cannot be made. Choose another size.", size.width,
                                size.height));
}

Image rotated(const Image& image, double degrees) {
    const auto [width, height] = image.size();
    const cv::Point center(width / 2, height / 2);
    cv::Matx23d matrix = cv::getRotationMatrix2D_(center, degrees, 1);
    const double cosine = std::abs(matrix(0, 0)), sine = std::abs(matrix(0, 1));
    const Size size{int(height * sine + width * cosine), int(height * cosine + width * sine)};
    requireFeasible(size);
    matrix(0, 2) += size.width / 2.0 - center.x;
    matrix(1, 2) += size.height / 2.0 - center.y;
    return image.withPixels(deferredPixels(size, image.channels(), [=] {
        cv::Mat turned;
        cv::warpAffine(image.read(), turned, matrix, toCv(size));
        return turned;
    }));
}

}  // namespace framemill

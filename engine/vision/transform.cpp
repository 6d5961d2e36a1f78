#include "engine/vision/transform.h"

#include <algorithm>
#include <cmath>
#include <string_view>

#include <opencv2/core.hpp>

namespace framemill::inline vision {
namespace {

constexpr std::string_view unrecordedObstacle = "an earlier release did not record it.";

std::array<PointF, 4> fourCornersOf(const Box& box) {
    return {{{box.x1, box.y1}, {box.x2, box.y1}, {box.x2, box.y2}, {box.x1, box.y2}}};
}

}  // namespace

Transform Transform::shift(Point by) {
    return {{1, 0, double(by.x), 0, 1, double(by.y), 0, 0, 1}};
}

Transform Transform::stretch(Size from, Size to) {
    return {{double(to.width) / from.width, 0, 0, 0, double(to.height) / from.height, 0, 0, 0, 1}};
}

Transform Transform::mirror(Size size, bool swapsLeftAndRight, bool swapsTopAndBottom) {
    const Transform reversal{
        {swapsLeftAndRight ? -1.0 : 1.0, 0, 0, 0, swapsTopAndBottom ? -1.0 : 1.0, 0, 0, 0, 1}};
    return reversal.then(shift({swapsLeftAndRight ? size.width : 0, swapsTopAndBottom ? size.height : 0}));
}

Transform Transform::ofPixelCenters(const std::array<double, 9>& matrix) {
    const Transform toCenters{{1, 0, -0.5, 0, 1, -0.5, 0, 0, 1}};
    return toCenters.then({matrix}).then(toCenters.inverse());
}

Transform Transform::unknown(std::string obstacle) {
    return {.obstacle = std::move(obstacle)};
}

Transform Transform::unrecorded() {
    return unknown(std::string(unrecordedObstacle));
}

bool Transform::isUnrecorded() const {
    return obstacle == unrecordedObstacle;
}

Transform Transform::then(const Transform& next) const {
    if (!isKnown()) return *this;
    if (!next.isKnown()) return next;
    const cv::Matx33d product = cv::Matx33d(next.matrix.data()) * cv::Matx33d(matrix.data());
    return {.matrix = std::to_array(product.val), .varies = varies || next.varies};
}

Transform Transform::inverse() const {
    if (!isKnown()) return *this;
    bool exists = false;
    const cv::Matx33d inverted = cv::Matx33d(matrix.data()).inv(cv::DECOMP_LU, &exists);
    if (!exists || !std::ranges::all_of(inverted.val, [](double number) { return std::isfinite(number); }))
        return unknown("a step squeezes the picture into a line.");
    return {.matrix = std::to_array(inverted.val), .varies = varies};
}

PointF Transform::map(PointF point) const {
    const cv::Vec3d image = cv::Matx33d(matrix.data()) * cv::Vec3d(point.x, point.y, 1);
    return {image[0] / image[2], image[1] / image[2]};
}

Box Transform::map(const Box& box) const {
    Box bounds{INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (const PointF corner : fourCornersOf(box)) {
        const auto [x, y] = map(corner);
        bounds = bounds.united({x, y, x, y});
    }
    return bounds;
}

bool Transform::keepsBoxesUpright() const {
    const auto isZero = [this](int index) { return std::abs(matrix[index] / matrix[8]) < 1e-9; };
    return isZero(6) && isZero(7) && ((isZero(1) && isZero(3)) || (isZero(0) && isZero(4)));
}

bool Transform::isMirrored(PointF at) const {
    const double depth = matrix[6] * at.x + matrix[7] * at.y + matrix[8];
    return cv::determinant(cv::Matx33d(matrix.data())) * depth < 0;
}

bool Transform::matches(const Transform& other) const {
    const auto isClose = [](double first, double second) {
        return std::abs(first - second) <= 1e-9 * (1 + std::abs(first));
    };
    return obstacle == other.obstacle && (!isKnown() || std::ranges::equal(matrix, other.matrix, isClose));
}

bool Transform::agreesWith(const Transform& other, const Box& box, double pixels) const {
    return isKnown() && other.isKnown() && std::ranges::all_of(fourCornersOf(box), [&](PointF corner) {
               const PointF first = map(corner), second = other.map(corner);
               return std::hypot(first.x - second.x, first.y - second.y) <= pixels;
           });
}

}  // namespace framemill::inline vision

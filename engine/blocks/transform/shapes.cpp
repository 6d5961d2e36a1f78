#include "engine/blocks/transform/shapes.h"

#include <algorithm>

#include <opencv2/imgproc.hpp>

#include "engine/base/errors.h"
#include "engine/vision/mask_outline.h"

namespace framemill::blocks {

TurnedRectangle smallestRectangle(const std::vector<PointF>& points) {
    std::vector<cv::Point2f> narrowed;
    narrowed.reserve(points.size());
    for (const PointF point : points) narrowed.emplace_back(point.x, point.y);
    cv::RotatedRect found = cv::minAreaRect(narrowed);
    // OpenCV 4.13 gives angles from -90 to 0. Earlier versions give an upright rectangle 90 degrees if the
    // shape's top is flat, and otherwise 0.
    const auto turn = [&](float by) {
        found = {found.center, {found.size.height, found.size.width}, found.angle + by};
    };
    while (found.angle <= 0) turn(90);
    const PointF top = std::ranges::min(points, {}, &PointF::y);
    if (found.angle == 90 &&
        std::ranges::none_of(points, [&](PointF point) { return point.y == top.y && point != top; }))
        turn(-90);

    std::array<cv::Point2f, 4> corners;
    found.points(corners.data());
    TurnedRectangle rectangle{found.size.width, found.size.height, found.angle};
    for (size_t i = 0; i < corners.size(); ++i) rectangle.corners[i] = {corners[i].x, corners[i].y};
    return rectangle;
}

Polygon mainOutline(const Detection& row) {
    if (!row.mask) throw StepError("the detections have no masks. Use a segmentation model.");
    Polygon outline = longestOutline(*row.mask, Outlines::WithHoles);
    if (outline.size() < 3)
        throw StepError("a mask is too thin to have an outline. Filter out the smallest objects first.");
    return outline;
}

Box boundsOf(const Polygon& polygon) {
    const auto boxAt = [](Point point) { return Box(point.x, point.y, point.x, point.y); };
    Box bounds = boxAt(polygon.front());
    for (const Point point : polygon) bounds = bounds.united(boxAt(point));
    return bounds;
}

std::vector<PointF> toPointsF(const Polygon& polygon) {
    std::vector<PointF> points;
    points.reserve(polygon.size());
    for (const Point point : polygon) points.emplace_back(point.x, point.y);
    return points;
}

std::vector<PointF> cornersOf(const Box& box) {
    return {{box.x1, box.y1}, {box.x2, box.y1}, {box.x2, box.y2}, {box.x1, box.y2}};
}

Size canvasOf(const Detection& row) {
    const Rect bounds = row.mask->bounds();
    return row.provenance ? row.provenance->imageSize : Size{bounds.right(), bounds.bottom()};
}

}  // namespace framemill::blocks

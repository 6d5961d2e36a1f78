#include "engine/workflow/drawn_shape.h"

#include <opencv2/imgproc.hpp>

#include "engine/base/errors.h"

namespace framemill::inline workflow {
namespace {

/// A point, or lists of them. Whole pixels keep the line that is painted the one that is counted at.
Value stretchedPoints(const Value& value, PointF factor) {
    Value::List list = value.asList();
    if (!list.empty() && !list.front().is(Value::Type::List)) {
        const PointF point = Codec<PointF>::decode(value);
        return Value::List{roundToInt(point.x * factor.x), roundToInt(point.y * factor.y)};
    }
    for (Value& element : list) element = stretchedPoints(element, factor);
    return list;
}

}  // namespace

Value withDrawingSize(const Value& points, Size size) {
    return Value::Object{{"points", points}, {"size", Value::List{size.width, size.height}}};
}

Size drawingSizeOf(const Value& shape) {
    if (!shape.is(Value::Type::Object)) return {};
    const Value* size = shape.find("size");
    const Point sides = size && shape.find("points") ? Codec<Point>::decode(*size) : Point();
    if (sides.x <= 0 || sides.y <= 0)
        throw StepError(
            "write it as [[x, y], ...], or as {\"points\": [[x, y], ...], \"size\": [width, "
            "height]} with the size of the picture that it was drawn on.");
    return {sides.x, sides.y};
}

Value fittedPoints(const Value& shape, Size picture) {
    const Size drawnOn = drawingSizeOf(shape);
    if (drawnOn == Size()) return shape;
    if (picture.area() <= 0)
        throw StepError(
            "this version of the block sees no picture to fit a shape to. Use a later one, or give the "
            "points alone.");
    return stretchedPoints(*shape.find("points"),
                           {double(picture.width) / drawnOn.width, double(picture.height) / drawnOn.height});
}

bool missesPicture(std::span<const PointF> points, Size picture) {
    std::vector<cv::Point> corners;
    for (const PointF& point : points) corners.emplace_back(roundToInt(point.x), roundToInt(point.y));
    for (size_t i = 0; i < corners.size(); ++i) {
        cv::Point from = corners[i], to = corners[(i + 1) % corners.size()];
        if (cv::clipLine(cv::Size(picture.width, picture.height), from, to)) return false;
    }
    // No edge touches the picture, so a zone holds all of it or none.
    return corners.size() < 3 || cv::pointPolygonTest(corners, {0, 0}, false) < 0;
}

}  // namespace framemill::inline workflow

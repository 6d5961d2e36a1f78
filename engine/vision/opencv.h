#pragma once

// Conversions to OpenCV's geometry. Include it from .cpp files only: OpenCV is slow to compile.

#include <vector>

#include <opencv2/core.hpp>

#include "engine/vision/geometry.h"

namespace framemill::inline vision {

inline cv::Point toCv(Point point) {
    return {point.x, point.y};
}

inline cv::Size toCv(Size size) {
    return {size.width, size.height};
}

inline cv::Rect toCv(const Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

inline std::vector<cv::Point> toCv(const Polygon& polygon) {
    std::vector<cv::Point> points;
    points.reserve(polygon.size());
    for (const Point point : polygon) points.push_back(toCv(point));
    return points;
}

inline Polygon toPolygon(const std::vector<cv::Point>& points) {
    Polygon polygon;
    polygon.reserve(points.size());
    for (const cv::Point point : points) polygon.push_back({point.x, point.y});
    return polygon;
}

}  // namespace framemill::inline vision

#pragma once

#include <cstdint>
#include <vector>

// All coordinates are pixels, with the origin at an image's top left corner and y pointing down.

namespace framemill::inline vision {

struct Size {
    int width = 0;
    int height = 0;

    int64_t area() const { return int64_t{width} * height; }
    bool operator==(const Size&) const = default;
};

struct Point {
    int x = 0;
    int y = 0;

    Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    Point operator-() const { return {-x, -y}; }
    bool operator==(const Point&) const = default;
};

struct PointF {
    double x = 0;
    double y = 0;

    bool operator==(const PointF&) const = default;
};

using Polygon = std::vector<Point>;

/// Whole pixels: columns x to right() - 1, rows y to bottom() - 1.
struct Rect {
    int x = 0;
    int y = 0;
    int width = 0;
    int height = 0;

    static Rect covering(Size size) { return {0, 0, size.width, size.height}; }

    int right() const { return x + width; }
    int bottom() const { return y + height; }
    Point origin() const { return {x, y}; }
    Size size() const { return {width, height}; }
    bool empty() const { return width <= 0 || height <= 0; }
    Rect translated(Point by) const { return {x + by.x, y + by.y, width, height}; }
    /// Rect{} if the two share no pixel.
    Rect intersected(const Rect& other) const;
    /// The smallest rectangle around both; an empty one counts for nothing.
    Rect united(const Rect& other) const;
    bool operator==(const Rect&) const = default;
};

/// Two corners in continuous coordinates.
struct Box {
    double x1 = 0;
    double y1 = 0;
    double x2 = 0;
    double y2 = 0;

    static Box around(const Rect& rect) {
        return {double(rect.x), double(rect.y), double(rect.right()), double(rect.bottom())};
    }

    double width() const { return x2 - x1; }
    double height() const { return y2 - y1; }
    double area() const { return width() * height(); }
    PointF center() const { return {(x1 + x2) / 2, (y1 + y2) / 2}; }
    Box translated(double x, double y) const { return {x1 + x, y1 + y, x2 + x, y2 + y}; }
    Box grown(double margin) const { return {x1 - margin, y1 - margin, x2 + margin, y2 + margin}; }
    Box united(const Box& other) const;
    /// Box{} if the two share no area.
    Box intersected(const Box& other) const;
    /// The part of its area that lies within `other`, from 0 to 1; 0 if it has none.
    double shareWithin(const Box& other) const;
    bool operator==(const Box&) const = default;
};

/// 0 if neither box has an area.
double intersectionOverUnion(const Box& first, const Box& second);

/// To the nearest integer, ties to even as in Python. Saturates far outside any image; NaN gives 0.
int roundToInt(double value);
/// Toward zero, saturating like roundToInt.
int truncateToInt(double value);

}  // namespace framemill::inline vision

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/blocks/color.h"
#include "engine/blocks/drawing/lettering.h"
#include "engine/vision/detections.h"
#include "engine/vision/image.h"

namespace framemill::blocks {

constexpr Color black = Color::fromHex(0x000000);
constexpr Color white = Color::fromHex(0xFFFFFF);

/// As a thickness: the shape is filled.
constexpr int filled = -1;

/// The box's corners, cut to whole pixels as annotators do.
Rect truncated(const Box& box);
Point truncated(PointF point);

/// A rectangle of `size` on the given side of `anchor`: for TopLeft, above it and to its left. An odd side
/// that is centred loses a pixel, as in Roboflow.
Rect placedBeside(Point anchor, Size size, Anchor side);

/// Draws on BGR or grey pixels as Roboflow's annotators do: shapes have hard edges, and on grey a colour
/// counts by its blue part. Anything may reach outside the picture, and no geometry makes a member throw.
class Canvas {
public:
    using Drawing = std::function<void(Canvas&)>;

    /// `pixels` must outlive the canvas.
    explicit Canvas(cv::Mat& pixels) : m_pixels(pixels) {}

    Size size() const;
    cv::Mat& pixels() { return m_pixels; }

    void line(Point from, Point to, Color color, int thickness);
    void path(const Polygon& points, Color color, int thickness);
    void polygon(const Polygon& points, Color color, int thickness);
    /// Through both corners, so that column right() and row bottom() are drawn too.
    void rectangle(const Rect& rect, Color color, int thickness);
    /// Like rectangle(). The radius is limited to half the shorter side.
    void roundedRectangle(const Rect& rect, int radius, Color color, int thickness);
    void circle(Point center, int radius, Color color, int thickness);
    /// Part of an upright ellipse. Angles are degrees, clockwise from the right.
    void arc(Point center, Size radii, int fromAngle, int toAngle, Color color, int thickness);
    /// Fills columns x to right() - 1 of rows y to bottom() - 1.
    void fill(const Rect& region, Color color);
    void fill(const Mask& mask, Color color);
    /// Where an even number of them overlap, nothing is filled.
    void fill(const std::vector<Polygon>& polygons, Color color);
    /// One line of UTF-8 whose baseline begins at `start`.
    void text(const std::string& line, Point start, const Font& font, Color color);
    /// Copies `picture`, which has this canvas's channels, with its top left pixel at `origin`.
    void paste(const cv::Mat& picture, Point origin);

    /// Draws on a copy and mixes that in, so that overlapping shapes do not darken each other.
    void blend(double opacity, const Drawing& drawing);
    /// Draws everywhere but in `spared`.
    void beneath(const std::vector<Rect>& spared, const Drawing& drawing);
    /// Draws on black and adds that, which can only brighten.
    void add(double opacity, const Drawing& drawing);

private:
    cv::Mat& m_pixels;
};

/// `image` with `drawing` on it. Nothing is fetched or drawn until the pixels are read, so `drawing` must own
/// what it uses, and whatever can fail must be done before. It may run more than once. `caption` is
/// a place that it writes on, for later drawings to keep clear of.
Image drawnOn(const Image& image, Canvas::Drawing drawing, std::optional<Rect> caption = {});
std::vector<Rect> captionsOn(const Image& image);

/// `image` with grey widened to BGR, when it is read.
Image inColor(const Image& image);

}  // namespace framemill::blocks

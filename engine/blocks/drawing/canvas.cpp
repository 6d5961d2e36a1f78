#include "engine/blocks/drawing/canvas.h"

#include <algorithm>
#include <array>
#include <mutex>

#include <opencv2/imgproc.hpp>

#include "engine/blocks/drawing/scalar.h"
#include "engine/vision/far_corners.h"
#include "engine/vision/opencv.h"
#include "engine/vision/pixels.h"

namespace framemill::blocks {
namespace {

/// OpenCV's time and memory grow with a circle's radius, however little of it is in the picture.
constexpr int maxRadius = 1 << 20;

/// A chain of these is fetched once and drawn in one matrix, where only its last picture is read.
class DrawnPixels : public Pixels {
public:
    DrawnPixels(const Image& ground, Canvas::Drawing drawing, std::vector<Rect> captions)
        : Pixels(ground.size(), ground.channels()),
          m_captions(std::move(captions)),
          m_ground(ground),
          m_drawing(std::move(drawing)) {}

    const std::vector<Rect>& captions() const { return m_captions; }

    cv::Mat read(const Rect& region) const override {
        const std::scoped_lock lock(m_mutex);
        if (m_drawing) {
            m_matrix = draw();
            m_drawing = nullptr;
            m_ground = {};
        }
        return m_matrix(toCv(region));
    }

    cv::Mat copy(const Rect& region) const override {
        if (const std::scoped_lock lock(m_mutex); m_drawing && region.size() == size()) return draw();
        return Pixels::copy(region);
    }

private:
    cv::Mat draw() const {
        cv::Mat matrix = m_ground.pixels().copy(m_ground.region());
        Canvas canvas(matrix);
        m_drawing(canvas);
        return matrix;
    }

    std::vector<Rect> m_captions;
    mutable std::mutex m_mutex;
    mutable Image m_ground;
    mutable Canvas::Drawing m_drawing;
    mutable cv::Mat m_matrix;
};

}  // namespace

Point truncated(PointF point) {
    return {truncateToInt(point.x), truncateToInt(point.y)};
}

Rect truncated(const Box& box) {
    const Point first = truncated(PointF{box.x1, box.y1}), last = truncated(PointF{box.x2, box.y2});
    return {first.x, first.y, last.x - first.x, last.y - first.y};
}

Rect placedBeside(Point anchor, Size size, Anchor side) {
    const Rect centered{anchor.x - size.width / 2, anchor.y - size.height / 2, size.width / 2 * 2,
                        size.height / 2 * 2};
    const int left = anchor.x - size.width, above = anchor.y - size.height;
    switch (side) {
    case Anchor::TopLeft: return {left, above, size.width, size.height};
    case Anchor::TopCenter: return {centered.x, above, centered.width, size.height};
    case Anchor::TopRight: return {anchor.x, above, size.width, size.height};
    case Anchor::BottomLeft: return {left, anchor.y, size.width, size.height};
    case Anchor::BottomCenter: return {centered.x, anchor.y, centered.width, size.height};
    case Anchor::BottomRight: return {anchor.x, anchor.y, size.width, size.height};
    case Anchor::CenterLeft: return {left, centered.y, size.width, centered.height};
    case Anchor::CenterRight: return {anchor.x, centered.y, size.width, centered.height};
    case Anchor::Center:
    case Anchor::CenterOfMass: break;
    }
    return centered;
}

Size Canvas::size() const {
    return {m_pixels.cols, m_pixels.rows};
}

void Canvas::line(Point from, Point to, Color color, int thickness) {
    cv::line(m_pixels, toCv(from), toCv(to), toCv(color), std::max(thickness, 1));
}

void Canvas::path(const Polygon& points, Color color, int thickness) {
    if (!points.empty()) cv::polylines(m_pixels, toCv(points), false, toCv(color), std::max(thickness, 1));
}

void Canvas::polygon(const Polygon& points, Color color, int thickness) {
    if (points.empty()) return;
    if (thickness != filled)
        cv::polylines(m_pixels, toCv(points), true, toCv(color), thickness);
    else if (const Polygon near = cutOffFarAbove(points); !near.empty())
        cv::fillPoly(m_pixels, toCv(near), toCv(color));
}

void Canvas::rectangle(const Rect& rect, Color color, int thickness) {
    cv::rectangle(m_pixels, toCv(rect.origin()), {rect.right(), rect.bottom()}, toCv(color), thickness);
}

void Canvas::roundedRectangle(const Rect& rect, int radius, Color color, int thickness) {
    radius = std::min({radius, rect.width / 2, rect.height / 2, maxRadius});
    if (radius <= 0) return rectangle(rect, color, thickness);

    const Rect inner{rect.x + radius, rect.y + radius, rect.width - 2 * radius, rect.height - 2 * radius};
    const std::array<Point, 4> centers{{{inner.right(), inner.bottom()},
                                        {inner.x, inner.bottom()},
                                        inner.origin(),
                                        {inner.right(), inner.y}}};
    if (thickness == filled) {
        rectangle({inner.x, rect.y, inner.width, rect.height}, color, filled);
        rectangle({rect.x, inner.y, rect.width, inner.height}, color, filled);
        for (const Point center : centers) circle(center, radius, color, filled);
        return;
    }
    for (int corner = 0; corner < 4; ++corner)
        cv::ellipse(m_pixels, toCv(centers[corner]), {radius, radius}, 0, 90 * corner, 90 * corner + 90,
                    toCv(color), thickness);
    for (const int y : {rect.y, rect.bottom()}) line({inner.x, y}, {inner.right(), y}, color, thickness);
    for (const int x : {rect.x, rect.right()}) line({x, inner.y}, {x, inner.bottom()}, color, thickness);
}

void Canvas::circle(Point center, int radius, Color color, int thickness) {
    cv::circle(m_pixels, toCv(center), std::clamp(radius, 0, maxRadius), toCv(color), thickness);
}

void Canvas::arc(Point center, Size radii, int fromAngle, int toAngle, Color color, int thickness) {
    const cv::Size axes(std::clamp(radii.width, 0, maxRadius), std::clamp(radii.height, 0, maxRadius));
    cv::ellipse(m_pixels, toCv(center), axes, 0, fromAngle, toAngle, toCv(color), thickness, cv::LINE_4);
}

void Canvas::fill(const Rect& region, Color color) {
    const Rect visible = region.intersected(Rect::covering(size()));
    if (!visible.empty()) m_pixels(toCv(visible)).setTo(toCv(color));
}

void Canvas::fill(const Mask& mask, Color color) {
    const Rect visible = mask.bounds().intersected(Rect::covering(size()));
    if (!visible.empty()) m_pixels(toCv(visible)).setTo(toCv(color), mask.toMatrix(visible));
}

void Canvas::fill(const std::vector<Polygon>& polygons, Color color) {
    std::vector<std::vector<cv::Point>> outlines;
    for (const Polygon& polygon : polygons)
        if (!polygon.empty()) outlines.push_back(toCv(polygon));
    cv::fillPoly(m_pixels, outlines, toCv(color));
}

void Canvas::text(const std::string& line, Point start, const Font& font, Color color) {
    drawText(m_pixels, line, start, font, color);
}

void Canvas::paste(const cv::Mat& picture, Point origin) {
    const Rect visible =
        Rect{origin.x, origin.y, picture.cols, picture.rows}.intersected(Rect::covering(size()));
    if (!visible.empty()) picture(toCv(visible.translated(-origin))).copyTo(m_pixels(toCv(visible)));
}

void Canvas::blend(double opacity, const Drawing& drawing) {
    cv::Mat layer = m_pixels.clone();
    Canvas canvas(layer);
    drawing(canvas);
    cv::addWeighted(layer, opacity, m_pixels, 1 - opacity, 0, m_pixels);
}

void Canvas::beneath(const std::vector<Rect>& spared, const Drawing& drawing) {
    std::vector<std::pair<cv::Mat, Point>> patches;
    for (const Rect& rect : spared)
        if (const Rect visible = rect.intersected(Rect::covering(size())); !visible.empty())
            patches.emplace_back(m_pixels(toCv(visible)).clone(), visible.origin());
    drawing(*this);
    for (const auto& [patch, origin] : patches) paste(patch, origin);
}

void Canvas::add(double opacity, const Drawing& drawing) {
    cv::Mat layer(m_pixels.size(), m_pixels.type(), cv::Scalar());
    Canvas canvas(layer);
    drawing(canvas);
    cv::addWeighted(layer, opacity, m_pixels, 1, 0, m_pixels);
}

Image drawnOn(const Image& image, Canvas::Drawing drawing, std::optional<Rect> caption) {
    std::vector<Rect> captions = captionsOn(image);
    if (caption) captions.push_back(*caption);
    return image.withPixels(std::make_shared<DrawnPixels>(image, std::move(drawing), std::move(captions)));
}

std::vector<Rect> captionsOn(const Image& image) {
    const auto* drawn = dynamic_cast<const DrawnPixels*>(&image.pixels());
    return drawn && drawn->size() == image.size() ? drawn->captions() : std::vector<Rect>();
}

Image inColor(const Image& image) {
    if (image.channels() == 3) return image;
    return image.withPixels(deferredPixels(image.size(), 3, [image] { return image.readBgr(); }));
}

}  // namespace framemill::blocks

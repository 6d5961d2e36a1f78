#include "ui/pictures/overlays.h"

#include <QPainter>
#include <QPainterPath>
#include <QPainterStateGuard>
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "ui/base/text.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

// These lie on pictures, so they are the same in both themes.
constexpr QColor haloColor(0, 0, 0, 120);
constexpr QColor inkColor(14, 16, 20);
constexpr QColor lightColor(255, 255, 255);

/// The limbs between the 17 points of COCO's people, the one skeleton that rows make known by their names.
constexpr std::array<std::pair<const char*, const char*>, 16> limbs{{
    {"nose", "left_eye"},
    {"nose", "right_eye"},
    {"left_eye", "left_ear"},
    {"right_eye", "right_ear"},
    {"left_shoulder", "right_shoulder"},
    {"left_shoulder", "left_elbow"},
    {"left_elbow", "left_wrist"},
    {"right_shoulder", "right_elbow"},
    {"right_elbow", "right_wrist"},
    {"left_shoulder", "left_hip"},
    {"right_shoulder", "right_hip"},
    {"left_hip", "right_hip"},
    {"left_hip", "left_knee"},
    {"left_knee", "left_ankle"},
    {"right_hip", "right_knee"},
    {"right_knee", "right_ankle"},
}};

/// A prediction that is in sight.
struct Mark {
    const results::Prediction* prediction;
    QRectF box;
    QColor color;
};

QColor withAlpha(QColor color, int alpha) {
    color.setAlpha(alpha);
    return color;
}

QPen sharpPen(const QColor& color, double width) {
    return {color, width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin};
}

std::vector<Mark> marksOf(std::span<const results::Prediction> predictions, const QTransform& toView,
                          const QRectF& visible) {
    std::map<std::string_view, QColor> colors;
    std::vector<Mark> marks;
    for (const results::Prediction& prediction : predictions) {
        if (!prediction.box) continue;
        const QRectF box = toView.mapRect(toQRect(*prediction.box));
        if (!box.adjusted(-1, -1, 1, 1).intersects(visible)) continue;
        QColor& color = colors[prediction.className];
        if (!color.isValid()) color = classColor(toQString(prediction.className));
        marks.push_back({&prediction, box, color});
    }
    return marks;
}

void paintMask(QPainter& painter, const Mark& mark, const QTransform& toView) {
    if (mark.prediction->polygon.empty()) return;
    painter.setPen(QPen(mark.color, 1));
    painter.setBrush(withAlpha(mark.color, 90));
    QPainterPath path;
    for (const Rings& piece : mark.prediction->pieces())
        for (const Polygon& ring : piece) {
            QPolygonF outline;
            for (const Point point : ring) outline << QPointF(point.x, point.y);
            path.addPolygon(toView.map(outline));
            path.closeSubpath();
        }
    painter.drawPath(path);
}

/// Four bars on whole pixels, which are sharper than a pen's lines and many times faster.
void paintOutline(QPainter& painter, const QRect& outer, int width, const QColor& color) {
    const int side = outer.height() - 2 * width;
    if (side <= 0 || outer.width() <= 2 * width) return painter.fillRect(outer, color);
    painter.fillRect(outer.x(), outer.y(), outer.width(), width, color);
    painter.fillRect(outer.x(), outer.y() + width + side, outer.width(), width, color);
    painter.fillRect(outer.x(), outer.y() + width, width, side, color);
    painter.fillRect(outer.x() + outer.width() - width, outer.y() + width, width, side, color);
}

void paintBox(QPainter& painter, const Mark& mark, bool isSmall) {
    const int width = std::max(mark.box.width(), mark.box.height()) < 24 ? 1 : 2;
    // A row may hold any number, and a QRect may not.
    constexpr QRectF drawable(-1e5, -1e5, 2e5, 2e5);
    const QRect outer = (mark.box.adjusted(-1, -1, 1, 1) & drawable).toRect();
    if (!isSmall) paintOutline(painter, outer.adjusted(-1, -1, 1, 1), width + (width > 1 ? 2 : 1), haloColor);
    paintOutline(painter, outer, width, mark.color);
}

void paintKeypoints(QPainter& painter, const Mark& mark, const QTransform& toView, bool isSmall) {
    std::map<std::string_view, QPointF> named;
    const auto placeOf = [&](const Keypoint& point) {
        return toView.map(QPointF(point.position.x, point.position.y));
    };
    for (const Keypoint& point : mark.prediction->keypoints) named[point.className] = placeOf(point);
    if (named.empty()) return;
    painter.setPen(QPen(mark.color, isSmall ? 1 : 2, Qt::SolidLine, Qt::RoundCap));
    for (const auto& [from, to] : limbs)
        if (named.contains(from) && named.contains(to)) painter.drawLine(named[from], named[to]);
    const double radius = isSmall ? 1.5 : std::clamp(mark.box.height() / 40, 2.0, 4.0);
    painter.setPen(QPen(haloColor, 1));
    painter.setBrush(lightColor);
    for (const Keypoint& point : mark.prediction->keypoints)
        painter.drawEllipse(placeOf(point), radius, radius);
}

/// On top of the box, or inside it at the edge of the picture.
QRectF tagPlace(const QRectF& box, const QSizeF& size, const QRectF& visible) {
    const double left = std::max(std::min(box.left() - 1, visible.right() - size.width()), visible.left());
    return {QPointF(left, std::max(box.top() - size.height(), visible.top())).toPoint(), size};
}

/// No label covers another. In a crowd none covers the middle of another box, and small boxes get none.
void paintLabels(QPainter& painter, std::vector<Mark> marks, const QRectF& visible) {
    constexpr size_t few = 20, tooMany = 400;
    if (marks.size() > tooMany) return;
    const bool isCrowd = marks.size() > few;
    const int leastWidth = isCrowd ? scaled(28) : 0;
    std::ranges::stable_sort(marks, std::greater(),
                             [](const Mark& mark) { return mark.prediction->confidence; });
    std::vector<QRectF> taken;
    for (const Mark& mark : marks) {
        if (mark.box.width() < leastWidth) continue;
        const QString text = labelOf(*mark.prediction);
        const QRectF place = tagPlace(mark.box, tagSize(text), visible),
                     around = place.adjusted(-4, -4, 4, 4);
        const auto isHidden = [&](const Mark& other) { return around.contains(other.box.center()); };
        if (std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(place); }))
            continue;
        if (isCrowd && std::ranges::any_of(marks, isHidden)) continue;
        taken.push_back(place);
        paintTag(painter, place.topLeft(), text, mark.color);
    }
}

/// From, to.
using Stretch = std::pair<int, int>;

std::vector<Stretch> overlapsOf(const std::set<Stretch>& stretches) {
    std::vector<Stretch> overlaps;
    int reached = stretches.begin()->first;
    for (const auto& [from, to] : stretches) {
        if (from < reached) overlaps.emplace_back(from, std::min(reached, to));
        reached = to;
    }
    return overlaps;
}

}  // namespace

void paintPredictions(QPainter& painter, std::span<const results::Prediction> predictions,
                      const QTransform& toView, const QRectF& visible, const OverlayOptions& options) {
    const QPainterStateGuard guard(&painter);
    const std::vector<Mark> marks = marksOf(predictions, toView, visible);
    painter.setRenderHint(QPainter::Antialiasing);
    if (options.masks)
        for (const Mark& mark : marks) paintMask(painter, mark, toView);
    if (options.boxes)
        for (const Mark& mark : marks) paintBox(painter, mark, options.isSmall);
    if (options.keypoints)
        for (const Mark& mark : marks) paintKeypoints(painter, mark, toView, options.isSmall);
    if (options.labels) paintLabels(painter, marks, visible);
}

void paintHighlight(QPainter& painter, const results::Prediction& prediction, const QTransform& toView,
                    const QRectF& visible) {
    const QPainterStateGuard guard(&painter);
    for (const Mark& mark : marksOf({&prediction, 1}, toView, visible)) {
        const QRectF ring = mark.box.adjusted(-3, -3, 3, 3);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setBrush(Qt::NoBrush);
        for (const QPen& pen : {sharpPen(haloColor, 4), sharpPen(lightColor, 2)}) {
            painter.setPen(pen);
            painter.drawRoundedRect(ring, 3, 3);
        }
        const QString text = labelOf(prediction);
        paintTag(painter, tagPlace(mark.box, tagSize(text), visible).topLeft(), text, mark.color);
    }
}

int predictionAt(std::span<const results::Prediction> predictions, const QPointF& point, double reach) {
    int found = -1;
    double smallest = 0;
    for (int i = 0; i < std::ssize(predictions); ++i) {
        const std::optional<Box>& box = predictions[i].box;
        if (!box || !toQRect(*box).adjusted(-reach, -reach, reach, reach).contains(point)) continue;
        if (found >= 0 && box->area() >= smallest) continue;
        found = i;
        smallest = box->area();
    }
    return found;
}

void paintSlices(QPainter& painter, std::span<const Rect> slices, const QTransform& toView) {
    if (slices.empty()) return;
    // The first row and the first column tell all, however many slices there are.
    std::set<Stretch> columns, rows;
    for (const Rect& slice : slices) {
        if (slice.y == slices.front().y) columns.emplace(slice.x, slice.right());
        if (slice.x == slices.front().x) rows.emplace(slice.y, slice.bottom());
    }
    const QRectF whole = toQRect(slices.front().united(slices.back()));
    const auto column = [&](int from, int to) {
        return toView.mapRect(QRectF(from, whole.top(), to - from, whole.height())).toRect();
    };
    const auto row = [&](int from, int to) {
        return toView.mapRect(QRectF(whole.left(), from, whole.width(), to - from)).toRect();
    };
    const QColor shade = withAlpha(lightColor, 56);
    for (const auto& [from, to] : overlapsOf(columns)) painter.fillRect(column(from, to), shade);
    for (const auto& [from, to] : overlapsOf(rows)) painter.fillRect(row(from, to), shade);
    // A dark line beside each light one shows on snow too.
    for (const auto& [color, shift] :
         {std::pair{withAlpha(haloColor, 50), 1}, {withAlpha(lightColor, 140), 0}}) {
        const auto line = [&](const QRect& place, const QSize& least) {
            painter.fillRect(QRect(place.topLeft() + QPoint(shift, shift), place.size().expandedTo(least)),
                             color);
        };
        for (const auto& [from, to] : columns)
            for (const int x : {from, to}) line(column(x, x), {1, 0});
        for (const auto& [from, to] : rows)
            for (const int y : {from, to}) line(row(y, y), {0, 1});
    }
}

void paintTrails(QPainter& painter, std::span<const Trail> trails, const QTransform& toView) {
    const QPainterStateGuard guard(&painter);
    painter.setRenderHint(QPainter::Antialiasing);
    // Thin lines are many times quicker, and many are clearer so.
    const double width = trails.size() > 40 ? 0 : 2;
    for (const Trail& trail : trails) {
        if (trail.points.isEmpty()) continue;
        const QColor color = classColor(trail.className);
        const QPolygonF points = toView.map(trail.points);
        painter.setPen(QPen(color, width));
        painter.setBrush(color);
        painter.drawPolyline(points);
        painter.drawEllipse(points.back(), 2, 2);
    }
}

QString labelOf(const results::Prediction& prediction) {
    const QString track = prediction.trackerId ? QString("#%1 ").arg(*prediction.trackerId) : QString();
    return track + toQString(prediction.className).left(40) + ' ' + percentText(prediction.confidence + 1e-6);
}

QSizeF tagSize(const QString& text) {
    const QFontMetrics metrics(fontOf(TextStyle::Caption));
    return QSize(metrics.horizontalAdvance(text) + 2 * spacing::tiny, metrics.height() + 1);
}

void paintTag(QPainter& painter, const QPointF& topLeft, const QString& text, const QColor& color) {
    const QPainterStateGuard guard(&painter);
    const QRectF place(topLeft, tagSize(text));
    paintPanel(painter, place, color, Qt::transparent, 3);
    painter.setFont(fontOf(TextStyle::Caption));
    painter.setPen(qGray(color.rgb()) < 110 ? lightColor : inkColor);
    painter.drawText(place, Qt::AlignCenter | Qt::TextSingleLine, text);
}

}  // namespace framemill::ui

#include "ui/pictures/shape_painting.h"

#include <QCoreApplication>
#include <QPainter>
#include <QPainterPath>
#include <algorithm>
#include <array>

#include "ui/base/text.h"
#include "ui/pictures/overlays.h"
#include "ui/theme/theme.h"

namespace framemill::ui {
namespace {

/// Bright on any picture, whatever the theme.
constexpr std::array<QRgb, 4> shapeColors{0xFFD23F, 0x4DE1FF, 0xFF8AD8, 0x8CF27A};
constexpr QColor halo(0, 0, 0, 170);

void strokeWithHalo(QPainter& painter, const QPainterPath& path, const QColor& color) {
    painter.strokePath(path, QPen(halo, 4.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.strokePath(path, QPen(color, 2.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
}

void paintTagAround(QPainter& painter, const QPointF& middle, const QString& text, const QColor& color) {
    const QSizeF size = tagSize(text);
    const QRectF room = QRectF(painter.viewport()).adjusted(2, 2, -2 - size.width(), -2 - size.height());
    paintTag(painter,
             {std::max(std::min(middle.x() - size.width() / 2, room.right()), room.left()),
              std::max(std::min(middle.y() - size.height() / 2, room.bottom()), room.top())},
             text, color);
}

/// An arrow across the line, in the direction that counts as in.
void paintWayIn(QPainter& painter, const QLineF& line, const QColor& color, const WayNames& ways) {
    if (line.length() < 1) return;
    const QPointF along = (line.p2() - line.p1()) / line.length(), inward(along.y(), -along.x());
    const QPointF tip = line.center() + inward * scaled(26);
    QPainterPath arrow(line.center() - inward * scaled(14));
    arrow.lineTo(tip);
    arrow.moveTo(tip - (inward - along * 0.8) * scaled(8));
    arrow.lineTo(tip);
    arrow.lineTo(tip - (inward + along * 0.8) * scaled(8));
    strokeWithHalo(painter, arrow, color);
    const auto paintName = [&](const QString& name, const QPointF& end, const QPointF& away) {
        const QSizeF size = tagSize(name);
        paintTagAround(painter,
                       end + QPointF(away.x() * (size.width() / 2 + 6), away.y() * (size.height() / 2 + 6)),
                       name, color);
    };
    paintName(ways.in.isEmpty() ? QCoreApplication::translate("framemill::ui::ShapeEditor", "in") : ways.in,
              tip, inward);
    if (!ways.out.isEmpty()) paintName(ways.out, line.center() - inward * scaled(14), -inward);
}

}  // namespace

bool isClosed(Shape::Kind kind) {
    return kind == Shape::Kind::Zone || kind == Shape::Kind::Crop;
}

QPolygonF cornersOf(Shape::Kind kind, const QPolygonF& points) {
    if (kind != Shape::Kind::Crop || points.size() != 2) return points;
    const QRectF box = points.boundingRect();
    return QPolygonF({box.topLeft(), box.topRight(), box.bottomRight(), box.bottomLeft()});
}

void paintShape(QPainter& painter, const Shape& shape, const QPolygonF& points, const ShapeLook& look) {
    if (points.isEmpty()) return;
    const QColor color(shapeColors.at(look.number % shapeColors.size()));
    const QPolygonF corners = cornersOf(shape.kind, points);
    QPainterPath outline;
    outline.addPolygon(corners);
    painter.setRenderHint(QPainter::Antialiasing);
    if (isClosed(shape.kind)) {
        outline.closeSubpath();
        painter.fillPath(outline, QColor(color.red(), color.green(), color.blue(), 45));
    }
    strokeWithHalo(painter, outline, color);
    if (shape.kind == Shape::Kind::Line && points.size() == 2)
        paintWayIn(painter, {points[0], points[1]}, color, look.ways);

    painter.setPen(QPen(halo, 1.5));
    for (const QPointF& corner : look.showsHandles ? corners : QPolygonF()) {
        const bool isSelected = look.selected >= 0 && corner == points.value(look.selected);
        painter.setBrush(isSelected ? Qt::white : color);
        const double radius = scaled(isSelected ? 7 : 5);
        painter.drawEllipse(corner, radius, radius);
    }
    const QString name = toQString(shape.name);
    if (!name.isEmpty() && painter.viewport().adjusted(-2, -2, 2, 2).contains(corners.front().toPoint()))
        paintTagAround(painter, corners.front() + QPointF(tagSize(name).width() / 2 + 4, -scaled(18)), name,
                       color);
}

}  // namespace framemill::ui

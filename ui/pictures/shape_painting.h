#pragma once

#include <QPolygonF>
#include <QString>

#include "engine/workflow/editing/shapes.h"

class QPainter;

namespace framemill::ui {

bool isClosed(Shape::Kind kind);
/// A crop's two points become four, from the top left and clockwise.
QPolygonF cornersOf(Shape::Kind kind, const QPolygonF& points);

/// What a line's two directions are called. By default "in", and nothing.
struct WayNames {
    QString in;
    QString out;
};

struct ShapeLook {
    /// Chooses the colour.
    size_t number = 0;
    /// One of the points, or -1.
    qsizetype selected = -1;
    bool showsHandles = true;
    WayNames ways;
};

/// With its name, its handles and, for a line, the way in. `points`, in the view's coordinates, stand for the
/// shape's own.
void paintShape(QPainter& painter, const Shape& shape, const QPolygonF& points, const ShapeLook& look);

}  // namespace framemill::ui

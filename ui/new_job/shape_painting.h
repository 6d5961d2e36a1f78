#pragma once

#include <QPolygonF>

#include "engine/workflow/editing/shapes.h"

class QPainter;

namespace framemill::ui {

bool isClosed(Shape::Kind kind);
/// A crop's two points become four, from the top left and clockwise.
QPolygonF cornersOf(Shape::Kind kind, const QPolygonF& points);

/// With its name, its handles and, for a line, the way in. `points`, in the view's coordinates, stand for the
/// shape's own; `number` chooses the colour; `selected` is one of the points, or -1.
void paintShape(QPainter& painter, const Shape& shape, size_t number, const QPolygonF& points,
                qsizetype selected);

}  // namespace framemill::ui

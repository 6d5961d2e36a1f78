#include "ui/pictures/shape_editor.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>

#include "ui/base/text.h"

namespace framemill::ui {
namespace {

/// In pixels of the view.
constexpr double reach = 9, keyStep = 8;

QPolygonF pointsOf(const Shape& shape) {
    QPolygonF points;
    for (const PointF& point : shape.points) points << QPointF(point.x, point.y);
    return points;
}

QRectF roomOf(const Shape& shape) {
    const Box& room = shape.on.room;
    return {room.x1, room.y1, room.width(), room.height()};
}

QPointF keptIn(const QRectF& room, const QPointF& point) {
    return {std::clamp(point.x(), room.left(), room.right()),
            std::clamp(point.y(), room.top(), room.bottom())};
}

QPointF nearestOnEdge(const QPointF& from, const QPointF& to, const QPointF& point) {
    const QPointF along = to - from;
    const double share =
        QPointF::dotProduct(point - from, along) / std::max(QPointF::dotProduct(along, along), 1e-9);
    return from + along * std::clamp(share, 0.0, 1.0);
}

/// As far as keeps the points in the room; those outside it can only come nearer.
QPointF boundedShift(const QPointF& shift, const QRectF& points, const QRectF& room) {
    const QPointF least = room.topLeft() - points.topLeft(), most = room.bottomRight() - points.bottomRight();
    return {std::clamp(shift.x(), std::min(least.x(), 0.0), std::max(most.x(), 0.0)),
            std::clamp(shift.y(), std::min(least.y(), 0.0), std::max(most.y(), 0.0))};
}

bool isWhole(const Shape& shape, const QPolygonF& points) {
    if (size_t(points.size()) < shape.fewestPoints()) return false;
    const QRectF bounds = points.boundingRect();
    const bool needsArea = shape.kind == Shape::Kind::Zone || shape.kind == Shape::Kind::Crop;
    const double least = 2 * shape.on.scale();
    return (needsArea ? std::min(bounds.width(), bounds.height())
                      : std::max(bounds.width(), bounds.height())) >= least;
}

}  // namespace

void ShapeEditor::setShapes(std::vector<Shape> shapes) {
    const auto isSame = [](const Shape& first, const Shape& second) {
        return first.kind == second.kind && first.step == second.step && first.name == second.name &&
               first.on.size == second.on.size;
    };
    const bool areSame = std::ranges::equal(shapes, m_shapes, isSame);
    m_shapes = std::move(shapes);
    if (!areSame) {
        m_mode = Mode::Idle;
        m_active = 0;
    }
    if (!areSame || (hasShapes() && m_corner >= std::ssize(active().points))) m_corner = -1;
    emit changed();
}

void ShapeEditor::beginDrawing(size_t shape, qsizetype corners) {
    if (shape >= m_shapes.size()) return;
    select(shape, -1);
    m_mode = Mode::Drawing;
    m_wantedCorners = active().hasFixedPoints() ? 2 : corners;
    m_points.clear();
    m_cursor = roomOf(active()).center();
    emit changed();
}

bool ShapeEditor::cancel() {
    const bool wasBusy = m_mode != Mode::Idle || m_corner >= 0;
    m_mode = Mode::Idle;
    m_corner = -1;
    emit changed();
    return wasBusy;
}

bool ShapeEditor::claims(const QPointF& point) const {
    return m_mode != Mode::Idle || gripAt(point).has_value();
}

QString ShapeEditor::hint() const {
    if (!hasShapes()) return {};
    if (isDrawing())
        return (active().hasFixedPoints() ? tr("Drag from one end to the other.")
                : m_wantedCorners > 0     ? tr("Click the corners, one after the other.")
                                          : tr("Click each corner, and double-click the last.")) +
               ' ' + tr("Or move with the arrows, place with Space and finish with Enter. Esc cancels.");
    if (m_corner < 0)
        return tr("Drag a corner or an edge to move it. Space selects a corner for the arrows.");
    const QString moving = tr("Corner %1 of “%2”: the arrows move it, finely with Ctrl.")
                               .arg(QString::number(m_corner + 1), toQString(active().name));
    return active().hasFixedPoints() ? moving : moving + ' ' + tr("Insert adds one, Delete removes it.");
}

bool ShapeEditor::isNear(const QPointF& first, const QPointF& second) const {
    return QLineF(first, second).length() * m_zoom <= reach;
}

std::optional<ShapeEditor::Grip> ShapeEditor::gripAt(const QPointF& point) const {
    std::optional<Grip> edge;
    for (size_t index = 0; index < m_shapes.size(); ++index) {
        const Shape::Kind kind = m_shapes[index].kind;
        const QPolygonF corners = cornersOf(kind, pointsOf(m_shapes[index]));
        for (qsizetype corner = 0; corner < corners.size(); ++corner) {
            if (isNear(corners[corner], point)) return Grip{index, corner};
            const qsizetype next = (corner + 1) % corners.size();
            if ((next > 0 || isClosed(kind)) &&
                isNear(nearestOnEdge(corners[corner], corners[next], point), point))
                edge = Grip{index, corner, true};
        }
    }
    return edge;
}

void ShapeEditor::select(size_t shape, qsizetype corner) {
    m_active = shape;
    m_corner = corner;
    m_points = pointsOf(active());
}

bool ShapeEditor::press(const QPointF& point) {
    if (isDrawing()) {
        m_cursor = keptIn(roomOf(active()), point);
        if (active().hasFixedPoints() && m_points.isEmpty()) placePoint(m_cursor);
        return true;
    }
    const std::optional<Grip> grip = gripAt(point);
    if (!grip) {
        cancel();
        return false;
    }
    select(grip->shape, grip->isEdge ? -1 : grip->corner);
    if (active().kind == Shape::Kind::Crop && !grip->isEdge) {
        const QPolygonF corners = cornersOf(Shape::Kind::Crop, m_points);
        m_points = QPolygonF({corners[(grip->corner + 2) % 4], corners[grip->corner]});
        m_corner = 1;
    }
    m_mode = grip->isEdge ? Mode::DraggingShape : Mode::DraggingCorner;
    m_cursor = point;
    emit changed();
    return true;
}

void ShapeEditor::move(const QPointF& point) {
    if (m_mode == Mode::Idle) return;
    const QRectF room = roomOf(active());
    if (m_mode == Mode::DraggingShape) {
        const QPointF shift = boundedShift(point - m_cursor, m_points.boundingRect(), room);
        m_points.translate(shift);
        m_cursor += shift;
    } else {
        m_cursor = keptIn(room, point);
        if (m_mode == Mode::DraggingCorner) m_points[m_corner] = m_cursor;
    }
    if (!isDrawing() && isWhole(active(), m_points)) emit dragged(reshaped());
    emit changed();
}

void ShapeEditor::release(const QPointF& point) {
    if (m_mode == Mode::Idle) return;
    if (isDrawing()) return placePoint(keptIn(roomOf(active()), point));
    // A crop's corners are put in order, so the one that was dragged has another number afterwards.
    if (active().kind == Shape::Kind::Crop) m_corner = -1;
    commit();
}

void ShapeEditor::placePoint(const QPointF& point) {
    const bool closesZone = m_points.size() > 2 && isClosed(active().kind) && isNear(point, m_points.front());
    if (!closesZone && (m_points.isEmpty() || !isNear(point, m_points.back()))) m_points << point;
    if (closesZone || m_points.size() == m_wantedCorners) return commit();
    emit changed();
}

bool ShapeEditor::doubleClick(const QPointF& point) {
    if (isDrawing()) {
        placePoint(keptIn(roomOf(active()), point));
        if (isDrawing()) drawingKey(Qt::Key_Enter);
        return true;
    }
    const std::optional<Grip> grip = gripAt(point);
    if (!grip) return false;
    select(grip->shape, grip->corner);
    if (!(grip->isEdge ? addCorner(grip->corner, point) : removeCorner())) m_corner = -1;
    return true;
}

bool ShapeEditor::key(const QKeyEvent& event) {
    const int key = event.key();
    if (!hasShapes() || event.modifiers().testFlag(Qt::ShiftModifier)) return false;
    const QPointF direction((key == Qt::Key_Right) - (key == Qt::Key_Left),
                            (key == Qt::Key_Down) - (key == Qt::Key_Up));
    if (direction.isNull()) return isDrawing() ? drawingKey(key) : m_mode == Mode::Idle && editingKey(key);

    // A crop's sides are of even length.
    const double finest = (active().kind == Shape::Kind::Crop ? 2 : 1) * active().on.scale();
    const bool isFine = event.modifiers().testFlag(Qt::ControlModifier);
    const QPointF shift = direction * (isFine ? finest : std::max(keyStep / m_zoom, finest));
    if (isDrawing()) {
        move(m_cursor + shift);
        return true;
    }
    if (m_mode != Mode::Idle || m_corner < 0) return false;
    select(m_active, m_corner);
    m_points[m_corner] = keptIn(roomOf(active()), m_points[m_corner] + shift);
    commit();
    return true;
}

bool ShapeEditor::drawingKey(int key) {
    if (key == Qt::Key_Space) {
        placePoint(m_cursor);
    } else if (key == Qt::Key_Backspace || key == Qt::Key_Delete) {
        if (!m_points.isEmpty()) m_points.removeLast();
        emit changed();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        if (isWhole(active(), m_points))
            commit();
        else
            placePoint(m_cursor);
    } else {
        return false;
    }
    return true;
}

bool ShapeEditor::editingKey(int key) {
    if (key == Qt::Key_Space) {
        selectNextCorner();
        return true;
    }
    if (m_corner < 0) return false;
    select(m_active, m_corner);
    if (key == Qt::Key_Insert)
        return addCorner(m_corner, (m_points[m_corner] + m_points[(m_corner + 1) % m_points.size()]) / 2);
    return (key == Qt::Key_Delete || key == Qt::Key_Backspace) && removeCorner();
}

/// Through all shapes, and then to none.
void ShapeEditor::selectNextCorner() {
    size_t shape = m_corner < 0 ? 0 : m_active;
    qsizetype corner = m_corner + 1;
    for (; shape < m_shapes.size() && corner >= std::ssize(m_shapes[shape].points); ++shape) corner = 0;
    if (shape < m_shapes.size())
        select(shape, corner);
    else
        m_corner = -1;
    emit changed();
}

bool ShapeEditor::addCorner(qsizetype edge, const QPointF& point) {
    if (active().hasFixedPoints()) return false;
    m_points.insert(edge + 1, point);
    commit();
    m_corner = edge + 1 < std::ssize(active().points) ? edge + 1 : -1;
    emit changed();
    return true;
}

bool ShapeEditor::removeCorner() {
    if (size_t(m_points.size()) <= active().fewestPoints()) return false;
    m_points.remove(std::exchange(m_corner, -1));
    commit();
    return true;
}

Shape ShapeEditor::reshaped() const {
    Shape shape = active();
    shape.points.clear();
    for (const QPointF& point : m_points) shape.points.push_back({point.x(), point.y()});
    return shape;
}

void ShapeEditor::commit() {
    m_mode = Mode::Idle;
    const Shape& shape = active();
    const bool isChanged =
        isWhole(shape, m_points) && cornersOf(shape.kind, m_points) != cornersOf(shape.kind, pointsOf(shape));
    if (isChanged) emit edited(reshaped());
    emit changed();
}

void ShapeEditor::paint(QPainter& painter, const QTransform& toView) const {
    for (size_t index = 0; index < m_shapes.size(); ++index) {
        const bool isActive = index == m_active;
        QPolygonF points = isActive && m_mode != Mode::Idle ? m_points : pointsOf(m_shapes[index]);
        qsizetype selected = isActive ? m_corner : -1;
        if (isActive && isDrawing()) {
            selected = points.size();
            points << m_cursor;
        }
        paintShape(
            painter, m_shapes[index], toView.map(points),
            {index, selected, m_showsHandles, index < m_wayNames.size() ? m_wayNames[index] : WayNames()});
    }
}

}  // namespace framemill::ui

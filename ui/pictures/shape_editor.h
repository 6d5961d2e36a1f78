#pragma once

#include <QObject>
#include <QPolygonF>
#include <QTransform>
#include <optional>
#include <vector>

#include "ui/pictures/shape_painting.h"

class QKeyEvent;
class QPainter;

namespace framemill::ui {

/// Draws and reshapes lines, zones, paths and crops by mouse or keyboard. A view hands it its events, in the
/// picture's pixels, and lets it paint. What gives a bool tells whether it took the event.
class ShapeEditor : public QObject {
    Q_OBJECT
public:
    void setShapes(std::vector<Shape> shapes);
    /// The view's pixels for each of the picture's, which decides what is near the pointer.
    void setZoom(double zoom) { m_zoom = zoom; }

    bool hasShapes() const { return !m_shapes.empty(); }
    size_t shapeCount() const { return m_shapes.size(); }
    /// For the first shapes, which are lines.
    void setWayNames(std::vector<WayNames> names) { m_wayNames = std::move(names); }
    void setShowsHandles(bool showsHandles) { m_showsHandles = showsHandles; }
    /// The shape stays as it was unless the drawing is finished. With a number of `corners`, it is finished
    /// at the last.
    void beginDrawing(size_t shape, qsizetype corners = 0);
    /// Drawing or dragging.
    bool isBusy() const { return m_mode != Mode::Idle; }
    bool isDrawing() const { return m_mode == Mode::Drawing; }
    /// Ends a drawing or a drag, or lets go of the selected corner.
    bool cancel();
    /// Whether the user is at work on a shape, or a press at this point would begin that.
    bool claims(const QPointF& point) const;
    /// What the user can do now, as a sentence or two; empty without shapes.
    QString hint() const;

    bool press(const QPointF& point);
    void move(const QPointF& point);
    void release(const QPointF& point);
    bool doubleClick(const QPointF& point);
    bool key(const QKeyEvent& event);
    void paint(QPainter& painter, const QTransform& toView) const;

signals:
    void edited(const framemill::Shape& shape);
    /// As it would be if the drag ended here.
    void dragged(const framemill::Shape& shape);
    /// The hint or the painting.
    void changed();

private:
    enum class Mode { Idle, Drawing, DraggingCorner, DraggingShape };
    /// A corner, or else the edge that begins at it.
    struct Grip {
        size_t shape = 0;
        qsizetype corner = 0;
        bool isEdge = false;
    };

    std::optional<Grip> gripAt(const QPointF& point) const;
    bool isNear(const QPointF& first, const QPointF& second) const;
    const Shape& active() const { return m_shapes[m_active]; }
    void select(size_t shape, qsizetype corner);
    void selectNextCorner();
    void placePoint(const QPointF& point);
    bool drawingKey(int key);
    bool editingKey(int key);
    bool addCorner(qsizetype edge, const QPointF& point);
    bool removeCorner();
    /// The active shape with the points that it is being given.
    Shape reshaped() const;
    /// Reports the points, unless they make no shape.
    void commit();

    std::vector<Shape> m_shapes;
    std::vector<WayNames> m_wayNames;
    bool m_showsHandles = true;
    qsizetype m_wantedCorners = 0;
    double m_zoom = 1;
    Mode m_mode = Mode::Idle;
    size_t m_active = 0;
    /// The selected one of the active shape, or -1.
    qsizetype m_corner = -1;
    /// Of the active shape, while it is being changed.
    QPolygonF m_points;
    QPointF m_cursor;
};

}  // namespace framemill::ui

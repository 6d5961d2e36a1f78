#include "ui/pictures/shape_view.h"

namespace framemill::ui {

ShapeView::ShapeView() {
    connect(this, &PictureView::zoomChanged, this, [this] { m_editor.setZoom(zoom()); });
    connect(&m_editor, &ShapeEditor::changed, this, [this] {
        if (m_editor.isDrawing() || cursor().shape() == Qt::CrossCursor)
            setCursor(m_editor.isDrawing() ? Qt::CrossCursor : Qt::ArrowCursor);
        update();
    });
}

Shape ShapeView::shapeOf(Shape::Kind kind, std::string name, std::vector<PointF> points) const {
    const Size size{picture().size.width(), picture().size.height()};
    return {.kind = kind,
            .name = std::move(name),
            .points = std::move(points),
            .on = {.size = size, .room = Box::around(Rect::covering(size))}};
}

void ShapeView::setLocked(bool isLocked) {
    m_isLocked = isLocked;
    m_editor.setShowsHandles(!isLocked);
    m_editor.cancel();
}

void ShapeView::hoveredAt(const std::optional<QPointF>& point) {
    if (m_isLocked) return;
    if (!m_editor.isDrawing())
        setCursor(point && m_editor.claims(*point) ? Qt::SizeAllCursor : Qt::ArrowCursor);
    if (point) m_editor.move(*point);
}

void ShapeView::keyPressEvent(QKeyEvent* event) {
    if (m_isLocked || !m_editor.key(*event)) PictureView::keyPressEvent(event);
}

}  // namespace framemill::ui

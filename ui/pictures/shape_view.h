#pragma once

#include "ui/pictures/picture_view.h"
#include "ui/pictures/shape_editor.h"

namespace framemill::ui {

/// A picture on which shapes are drawn and reshaped. Whoever paints an overlay paints the editor too.
class ShapeView : public PictureView {
    Q_OBJECT
public:
    ShapeView();

    ShapeEditor& editor() { return m_editor; }
    const ShapeEditor& editor() const { return m_editor; }
    /// One that may lie anywhere on the picture, in its pixels.
    Shape shapeOf(Shape::Kind kind, std::string name, std::vector<PointF> points) const;
    /// The shapes of a locked view are only shown.
    void setLocked(bool isLocked);
    bool isLocked() const { return m_isLocked; }

protected:
    bool pressedAt(const QPointF& point) override { return !m_isLocked && m_editor.press(point); }
    void draggedTo(const QPointF& point) override { m_editor.move(point); }
    void releasedAt(const QPointF& point) override { m_editor.release(point); }
    bool doubleClickedAt(const QPointF& point) override { return !m_isLocked && m_editor.doubleClick(point); }
    void hoveredAt(const std::optional<QPointF>& point) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    ShapeEditor m_editor;
    bool m_isLocked = false;
};

}  // namespace framemill::ui

#pragma once

#include <QBasicTimer>
#include <QTransform>
#include <QWidget>
#include <optional>

#include "ui/base/background.h"
#include "ui/pictures/picture.h"

namespace framemill::ui {

/// A picture to zoom and pan: by wheel, drag and double click, or with +, -, 0 (fit), 1 (true size) and
/// Shift+arrows. Other keys go to the parent. Give it an accessible name.
///
/// Picture coordinates are pixels of Picture::size; view coordinates are the widget's.
class PictureView : public QWidget {
    Q_OBJECT
public:
    PictureView();

    /// Keeps the zoom and the place if the size is that of the last one, and otherwise fits it. A picture
    /// with a size but no image is a blank sheet for the overlay.
    void setPicture(Picture picture);
    const Picture& picture() const { return m_picture; }
    /// Shown while there is no picture.
    void setPlaceholder(const QString& text);

    void fit();
    /// About the middle of the view.
    void zoomBy(double factor);
    /// Brings a part of the picture to the middle, large enough to see.
    void zoomTo(const QRectF& part);
    /// View pixels for each of the picture's.
    double zoom() const { return m_zoom; }
    bool isFitted() const { return m_isFitted; }

    QTransform toView() const;
    QPointF toPicture(const QPointF& viewPoint) const { return (viewPoint - m_origin) / m_zoom; }

    QSize sizeHint() const override { return {480, 320}; }

signals:
    void zoomChanged();

protected:
    /// The painter is in view coordinates, so that lines and text keep their size: map with toView().
    virtual void paintOverlay(QPainter& /*painter*/) {}

    // The left button, at picture coordinates, which may lie outside the picture.

    /// True takes the drag, which then goes to draggedTo() and releasedAt() and does not pan.
    virtual bool pressedAt(const QPointF& /*point*/) { return false; }
    virtual void draggedTo(const QPointF& /*point*/) {}
    virtual void releasedAt(const QPointF& /*point*/) {}
    /// A press that was not taken, and did not pan.
    virtual void clickedAt(const QPointF& /*point*/) {}
    /// False lets it zoom.
    virtual bool doubleClickedAt(const QPointF& /*point*/) { return false; }
    /// With no button down; nothing once the pointer has left.
    virtual void hoveredAt(const std::optional<QPointF>& /*point*/) {}

    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void timerEvent(QTimerEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void leaveEvent(QEvent* event) override;

private:
    enum class Drag { None, Pressed, Panning, Taken };

    double fittingZoom() const;
    void zoomAbout(const QPointF& viewPoint, double zoom);
    void place(double zoom, QPointF origin);
    void fetchDetail();
    void paintPicture(QPainter& painter) const;
    void paintFrame(QPainter& painter) const;

    Picture m_picture;
    QString m_placeholder;
    double m_zoom = 1;
    /// Where the picture's top left corner is in the view.
    QPointF m_origin;
    bool m_isFitted = true;

    Drag m_drag = Drag::None;
    QPointF m_dragPoint;

    /// What was visible when the view last came to rest, at the screen's resolution.
    QImage m_detail;
    QRect m_detailRegion;
    QBasicTimer m_resting;
    BackgroundTask m_fetching;
};

}  // namespace framemill::ui

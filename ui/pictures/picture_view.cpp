#include "ui/pictures/picture_view.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>
#include <QPainterStateGuard>
#include <algorithm>
#include <cmath>

#include "ui/base/messages.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {
namespace {

constexpr double largestZoom = 32;
constexpr double zoomStep = 1.4;

/// Centres a picture that is smaller than the view, and keeps a larger one from leaving a gap.
double boundedOrigin(double origin, double pictureLength, double viewLength) {
    const double room = viewLength - pictureLength;
    return room >= 0 ? room / 2 : std::clamp(origin, room, 0.0);
}

QPointF directionOf(int key) {
    return {double((key == Qt::Key_Right) - (key == Qt::Key_Left)),
            double((key == Qt::Key_Down) - (key == Qt::Key_Up))};
}

}  // namespace

PictureView::PictureView() {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumSize(160, 120);
}

void PictureView::setPicture(Picture picture) {
    const bool keepsPlace = !m_isFitted && picture.size == m_picture.size;
    m_picture = std::move(picture);
    m_detail = {};
    if (keepsPlace)
        place(m_zoom, m_origin);
    else
        fit();
}

void PictureView::setPlaceholder(const QString& text) {
    m_placeholder = translatedMessage(text);
    update();
}

double PictureView::fittingZoom() const {
    if (m_picture.size.isEmpty()) return 1;
    return std::min(
        {double(width()) / m_picture.size.width(), double(height()) / m_picture.size.height(), largestZoom});
}

void PictureView::fit() {
    place(fittingZoom(), {});
}

void PictureView::zoomBy(double factor) {
    zoomAbout(QRectF(rect()).center(), m_zoom * factor);
}

void PictureView::zoomTo(const QRectF& part) {
    constexpr double shareOfView = 0.3, closest = 4;
    const double filling =
        std::min(width() / std::max(part.width(), 1.0), height() / std::max(part.height(), 1.0));
    const double zoom = std::max(std::min(filling * shareOfView, closest), fittingZoom());
    place(zoom, QRectF(rect()).center() - part.center() * zoom);
}

void PictureView::zoomAbout(const QPointF& viewPoint, double zoom) {
    zoom = std::clamp(zoom, fittingZoom(), largestZoom);
    place(zoom, viewPoint - toPicture(viewPoint) * zoom);
}

void PictureView::place(double zoom, QPointF origin) {
    m_zoom = std::max(zoom, fittingZoom());
    m_isFitted = m_zoom < fittingZoom() * 1.001;
    m_origin = {boundedOrigin(origin.x(), m_picture.size.width() * m_zoom, width()),
                boundedOrigin(origin.y(), m_picture.size.height() * m_zoom, height())};
    m_fetching.cancel();
    m_resting.start(120, this);
    update();
    emit zoomChanged();
}

QTransform PictureView::toView() const {
    return {m_zoom, 0, 0, m_zoom, m_origin.x(), m_origin.y()};
}

void PictureView::fetchDetail() {
    if (!m_picture.pixels && m_picture.image.size() != m_picture.size) return;
    const QRect region =
        toView().inverted().mapRect(QRectF(rect())).toAlignedRect() & QRect({}, m_picture.size);
    const double scale = std::min(m_zoom * devicePixelRatio(), 1.0);
    const QSize size = (QSizeF(region.size()) * scale).toSize();
    if (size.isEmpty()) return;
    const bool imageIsEnough = m_picture.image.width() >= m_picture.size.width() * scale;
    const auto render = [picture = m_picture, region, size, imageIsEnough](const Caller& caller) {
        if (!imageIsEnough) return renderRegion(*picture.pixels, region, size, caller.stop());
        // Painting shrinks without averaging, which makes fine patterns shimmer.
        if (region.size() != picture.size) return QImage();
        return picture.image.scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    };
    const auto show = [this, region](QImage detail) {
        m_detail = std::move(detail);
        m_detailRegion = region;
        update();
    };
    // Without detail, the coarser image stays.
    m_fetching.start(render, show, [](const Trouble&) {});
}

void PictureView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.fillRect(rect(), tintOf(Token::Text, isDarkTheme() ? 0.02 : 0.06, Token::Window));
    if (m_picture.size.isEmpty()) {
        paintText(painter, rect(), m_placeholder, TextStyle::Body, Token::Muted, Qt::AlignHCenter);
    } else {
        const QPainterStateGuard guard(&painter);
        paintPicture(painter);
        paintOverlay(painter);
    }
    paintFrame(painter);
}

void PictureView::paintPicture(QPainter& painter) const {
    const QRectF whole = toView().mapRect(QRectF({}, m_picture.size));
    if (m_picture.isNull()) return painter.fillRect(whole, tintOf(Token::Outline, 0.5));
    const QRectF detailed = toView().mapRect(QRectF(m_detailRegion));
    // From close up, the pixels are what one wants to see.
    painter.setRenderHint(QPainter::SmoothPixmapTransform, m_zoom < 6);
    if (m_detail.isNull() || !detailed.contains(whole & rect())) painter.drawImage(whole, m_picture.image);
    if (!m_detail.isNull()) painter.drawImage(detailed, m_detail);
}

void PictureView::paintFrame(QPainter& painter) const {
    // Covering the corners gives smoother ones than clipping.
    QPainterPath corners;
    corners.addRect(rect());
    corners.addRoundedRect(rect(), cornerRadius, cornerRadius);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillPath(corners, colorOf(Token::Window));
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange))
        paintFocusRing(painter, rect());
    else
        paintPanel(painter, rect(), Qt::transparent, colorOf(Token::Divider));
}

void PictureView::resizeEvent(QResizeEvent*) {
    place(m_isFitted ? fittingZoom() : m_zoom, m_origin);
}

void PictureView::timerEvent(QTimerEvent* event) {
    if (event->timerId() != m_resting.timerId()) return;
    m_resting.stop();
    fetchDetail();
}

void PictureView::wheelEvent(QWheelEvent* event) {
    constexpr double notch = 120;
    zoomAbout(event->position(), m_zoom * std::pow(zoomStep, event->angleDelta().y() / notch / 2));
}

void PictureView::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const QPointF direction = directionOf(key);
    if (event->modifiers() & (Qt::ControlModifier | Qt::AltModifier)) return event->ignore();
    if (key == Qt::Key_0)
        fit();
    else if (key == Qt::Key_1)
        zoomBy(1 / (m_zoom * devicePixelRatio()));
    else if (key == Qt::Key_Plus || key == Qt::Key_Equal)
        zoomBy(zoomStep);
    else if (key == Qt::Key_Minus)
        zoomBy(1 / zoomStep);
    else if (!direction.isNull() && event->modifiers().testFlag(Qt::ShiftModifier))
        place(m_zoom, m_origin - direction * height() / 5);
    else
        event->ignore();
}

void PictureView::mousePressEvent(QMouseEvent* event) {
    if (m_picture.size.isEmpty() || m_drag != Drag::None) return;
    m_dragPoint = event->position();
    if (event->button() == Qt::LeftButton)
        m_drag = pressedAt(toPicture(m_dragPoint)) ? Drag::Taken : Drag::Pressed;
    else if (event->button() == Qt::MiddleButton)
        m_drag = Drag::Panning;
}

void PictureView::mouseMoveEvent(QMouseEvent* event) {
    if (m_picture.size.isEmpty()) return;
    const QPointF point = event->position();
    if (m_drag == Drag::None) return hoveredAt(toPicture(point));
    if (m_drag == Drag::Taken) return draggedTo(toPicture(point));
    if ((point - m_dragPoint).manhattanLength() >= QApplication::startDragDistance()) m_drag = Drag::Panning;
    if (m_drag == Drag::Panning) place(m_zoom, m_origin + point - std::exchange(m_dragPoint, point));
}

void PictureView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->buttons() & (Qt::LeftButton | Qt::MiddleButton)) return;
    const Drag drag = std::exchange(m_drag, Drag::None);
    if (drag == Drag::Taken) releasedAt(toPicture(event->position()));
    if (drag == Drag::Pressed) clickedAt(toPicture(event->position()));
}

void PictureView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (m_picture.size.isEmpty() || event->button() != Qt::LeftButton) return;
    if (doubleClickedAt(toPicture(event->position()))) return;
    // The first click may have gone to whatever opened this view.
    if ((event->position() - m_dragPoint).manhattanLength() >= QApplication::startDragDistance()) return;
    zoomAbout(event->position(), m_isFitted ? std::max(m_zoom * 3, 1.0) : fittingZoom());
}

void PictureView::leaveEvent(QEvent*) {
    hoveredAt(std::nullopt);
}

}  // namespace framemill::ui

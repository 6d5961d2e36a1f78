#include "ui/new_job/preview_view.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <cmath>

#include "ui/new_job/form_row.h"
#include "ui/pictures/overlays.h"
#include "ui/theme/shapes.h"

namespace framemill::ui {

PreviewView::PreviewView() {
    setMinimumSize(240, scaled(230));
}

void PreviewView::setCuts(Cuts cuts) {
    if (cuts.grid != m_cuts.grid || cuts.modelInput != m_cuts.modelInput || !cuts.picture) magnify(-1, {});
    m_cuts = std::move(cuts);
    update();
}

void PreviewView::setFindings(const results::ResultRow* row) {
    m_found = {};
    update();
    if (!row) return;
    // Later outputs tend to hold the same objects again.
    for (const results::ResultOutput& output : row->outputs) {
        if (m_found.predictions.empty())
            m_found = output;
        else if (output.name == m_found.name)
            m_found.predictions.insert(m_found.predictions.end(), output.predictions.begin(),
                                       output.predictions.end());
    }
}

void PreviewView::showPicture(Picture picture) {
    magnify(-1, {});
    setPicture(std::move(picture));
}

QTransform PreviewView::cutsToPicture() const {
    const SeenPicture& seen = *m_cuts.picture;
    return {seen.room.width() / seen.size.width,
            0,
            0,
            seen.room.height() / seen.size.height,
            seen.room.x1,
            seen.room.y1};
}

int PreviewView::sliceCount() const {
    if (!m_cuts.picture) return 0;
    return m_cuts.grid ? int(m_cuts.grid->slices.size()) : 1;
}

QRectF PreviewView::sliceRect(int slice) const {
    const Rect rect = m_cuts.grid ? m_cuts.grid->slices[slice] : Rect::covering(m_cuts.picture->size);
    return cutsToPicture().mapRect(QRectF(toQRect(rect)));
}

/// Where slices overlap, the one with the nearest middle.
int PreviewView::sliceAt(const QPointF& point) const {
    if (sliceCount() == 0) return -1;
    const Size counts = m_cuts.grid ? m_cuts.grid->counts : Size{1, 1};
    const auto nearest = [&](int first, int count, int stride) {
        const auto distance = [&](int slice) { return QLineF(sliceRect(slice).center(), point).length(); };
        int best = first;
        for (int slice = first; slice < std::min(first + count * stride, sliceCount()); slice += stride)
            if (distance(slice) < distance(best)) best = slice;
        return best;
    };
    const int slice = nearest(nearest(0, counts.width, 1), counts.height, counts.width);
    return sliceRect(slice).contains(point) ? slice : -1;
}

void PreviewView::magnify(int slice, const QPointF& point) {
    m_point = point;
    update();
    if (std::exchange(m_slice, slice) == slice) return;
    m_magnifying.cancel();
    m_magnified = {};
    if (slice < 0 || !picture().pixels || m_cuts.modelInput.area() == 0) return;
    const QRect region = sliceRect(slice).toRect() & QRect({}, picture().size);
    const QSize size =
        region.size().scaled(m_cuts.modelInput.width, m_cuts.modelInput.height, Qt::KeepAspectRatio);
    if (region.isEmpty() || size.isEmpty()) return;
    m_magnifying.start(
        [pixels = picture().pixels, region, size](const Caller& caller) {
            return renderRegion(*pixels, region, size.boundedTo(region.size()), caller.stop())
                .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
        },
        [this](QImage image) {
            m_magnified = std::move(image);
            update();
        },
        // The slice is still marked in the picture.
        [](const Trouble&) {});
}

bool PreviewView::pressedAt(const QPointF& point) {
    magnify(-1, {});
    return ShapeView::pressedAt(point);
}

void PreviewView::hoveredAt(const std::optional<QPointF>& point) {
    ShapeView::hoveredAt(point);
    const bool isAtShape = point && editor().claims(*point);
    // Without slices, the magnifier would only be in the way of the shapes.
    const bool magnifies = point && !isAtShape && (m_cuts.grid || !editor().hasShapes());
    magnify(magnifies ? sliceAt(*point) : -1, point.value_or(QPointF()));
}

void PreviewView::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_S && !event->modifiers()) {
        const int next = m_slice + 1 < sliceCount() ? m_slice + 1 : -1;
        magnify(next, next < 0 ? QPointF() : sliceRect(next).center());
    } else if (event->key() == Qt::Key_O && !event->modifiers()) {
        m_showsOverlays = !m_showsOverlays;
        update();
    } else {
        ShapeView::keyPressEvent(event);
    }
}

void PreviewView::paintOverlay(QPainter& painter) {
    const QRectF visible = toView().mapRect(QRectF({}, picture().size)) & QRectF(rect());
    if (m_showsOverlays && m_cuts.grid && m_cuts.picture)
        paintSlices(painter, m_cuts.grid->slices, cutsToPicture() * toView());
    if (m_showsOverlays && !m_found.predictions.empty()) {
        paintPredictions(painter, m_found.predictions, toView(), visible);
        if (const results::Prediction& best = m_found.predictions.front(); m_found.isClassification)
            paintTag(painter, visible.topLeft() + QPointF(8, 8), labelOf(best),
                     classColor(QString::fromStdString(best.className)));
    }
    editor().paint(painter, toView());
    if (m_slice >= 0 && m_slice < sliceCount()) paintMagnifier(painter);
}

void PreviewView::paintMagnifier(QPainter& painter) const {
    const QRectF slice = sliceRect(m_slice);
    painter.setRenderHint(QPainter::Antialiasing);
    if (m_cuts.grid) paintPanel(painter, toView().mapRect(slice), QColor(255, 255, 255, 40), Qt::white, 1, 2);
    if (m_magnified.isNull()) return;

    // The view is smaller than a model's input, so this shows the part around the pointer.
    const int side = std::min({scaled(240), width() / 2 - spacing::large, height() - scaled(64)});
    const QSize shown = m_magnified.size().boundedTo({side, side});
    const QPointF middle = (m_point - slice.topLeft()) * m_magnified.width() / slice.width();
    const QPoint corner(
        std::clamp(int(middle.x()) - shown.width() / 2, 0, m_magnified.width() - shown.width()),
        std::clamp(int(middle.y()) - shown.height() / 2, 0, m_magnified.height() - shown.height()));
    const int line = scaled(17);
    QRect panel(spacing::small, spacing::small, side + 2 * spacing::tiny,
                shown.height() + 2 * line + 3 * spacing::tiny);
    if (toView().map(m_point).x() < width() / 2.0) panel.moveRight(width() - spacing::small);
    paintPanel(painter, panel, colorOf(Token::Surface), colorOf(Token::Outline));
    painter.drawImage(QPoint(panel.center().x() + 1 - shown.width() / 2, panel.top() + spacing::tiny),
                      m_magnified, QRect(corner, shown));

    const QRect caption(panel.left() + spacing::small, panel.top() + shown.height() + 2 * spacing::tiny,
                        side - spacing::small, line);
    paintText(
        painter, caption,
        m_cuts.grid ? tr("Slice %L1 of %L2").arg(m_slice + 1).arg(sliceCount()) : tr("The whole picture"),
        TextStyle::Strong);
    paintText(painter, caption.translated(0, line),
              tr("As the model sees it: %1").arg(sizeText(m_magnified.width(), m_magnified.height())),
              TextStyle::Caption, Token::Muted);
}

}  // namespace framemill::ui

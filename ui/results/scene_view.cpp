#include "ui/results/scene_view.h"

#include <QPainter>
#include <QPainterStateGuard>

#include "ui/base/text.h"
#include "ui/theme/theme.h"

namespace framemill::ui {

void SceneView::setScene(std::shared_ptr<const Scene> scene) {
    m_scene = std::move(scene);
    m_chosen = m_hovered = -1;
    const Picture next = m_scene ? m_scene->picture : Picture();
    if (next.isNull() || next.image.cacheKey() != picture().image.cacheKey()) setPicture(next);
    update();
}

void SceneView::setLayers(const Layers& layers) {
    m_layers = layers;
    update();
}

void SceneView::setChosen(int prediction) {
    m_chosen = prediction;
    update();
}

void SceneView::paintOverlay(QPainter& painter) {
    if (!m_scene || !m_layers.isOn) return;
    const QRectF visible = toView().mapRect(QRectF({}, picture().size)) & rect();
    if (m_layers.slices)
        for (const std::vector<Rect>& slices : m_scene->slices) paintSlices(painter, slices, toView());
    if (m_layers.tracks) paintShapes(painter);
    paintPredictions(painter, m_scene->predictions, toView(), visible, m_layers.overlay);
    if (m_layers.overlay.labels) paintAnswers(painter, visible);
    for (const int place : {m_chosen, m_hovered})
        if (place >= 0 && place < std::ssize(m_scene->predictions))
            paintHighlight(painter, m_scene->predictions[place], toView(), visible);
    editor().paint(painter, toView());
}

void SceneView::paintShapes(QPainter& painter) const {
    const QPainterStateGuard guard(&painter);
    for (size_t number = 0; const auto& [shape, ways] : m_scene->shapes) {
        QPolygonF points;
        for (const PointF point : shape.points) points << toView().map(QPointF(point.x, point.y));
        paintShape(painter, shape, points, {.number = number++, .showsHandles = false, .ways = ways});
    }
    paintTrails(painter, m_scene->trails, toView());
}

void SceneView::paintAnswers(QPainter& painter, const QRectF& visible) const {
    QPointF corner = visible.topLeft() + QPointF(spacing::medium, spacing::medium);
    for (const results::Prediction& answer : m_scene->predictions) {
        if (answer.box || corner.y() > visible.center().y()) return;
        paintTag(painter, corner, labelOf(answer), classColor(toQString(answer.className)));
        corner.ry() += tagSize({}).height() + spacing::tiny;
    }
}

int SceneView::predictionNear(const QPointF& point) const {
    constexpr double reach = 3;
    return m_scene && m_layers.isOn ? predictionAt(m_scene->predictions, point, reach / zoom()) : -1;
}

void SceneView::hoveredAt(const std::optional<QPointF>& point) {
    ShapeView::hoveredAt(point);
    const int hovered = point && !editor().isBusy() ? predictionNear(*point) : -1;
    if (std::exchange(m_hovered, hovered) != hovered) update();
}

void SceneView::clickedAt(const QPointF& point) {
    setChosen(predictionNear(point));
    emit picked(m_chosen);
}

}  // namespace framemill::ui

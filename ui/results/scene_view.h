#pragma once

#include "ui/pictures/shape_view.h"
#include "ui/results/scene.h"

namespace framemill::ui {

/// A scene's picture under its overlays. Predictions are named by their place in Scene::predictions, or -1.
class SceneView : public ShapeView {
    Q_OBJECT
public:
    /// It may be null.
    void setScene(std::shared_ptr<const Scene> scene);
    const Scene* scene() const { return m_scene.get(); }
    void setLayers(const Layers& layers);

    void setChosen(int prediction);
    int chosen() const { return m_chosen; }

signals:
    void picked(int prediction);

protected:
    void paintOverlay(QPainter& painter) override;
    void hoveredAt(const std::optional<QPointF>& point) override;
    void clickedAt(const QPointF& point) override;

private:
    int predictionNear(const QPointF& point) const;
    void paintShapes(QPainter& painter) const;
    void paintAnswers(QPainter& painter, const QRectF& visible) const;

    std::shared_ptr<const Scene> m_scene;
    Layers m_layers;
    int m_chosen = -1;
    int m_hovered = -1;
};

}  // namespace framemill::ui

#pragma once

// What is drawn over a picture. The painter is in view coordinates, to which `toView` maps the geometry.

#include <QPolygonF>
#include <QRectF>
#include <QString>
#include <QTransform>
#include <span>

#include "engine/results/result_row.h"

class QPainter;

namespace framemill::ui {

struct OverlayOptions {
    bool boxes = true;
    bool masks = true;
    bool keypoints = true;
    /// As many as there is room for, the most confident first.
    bool labels = true;
    /// Thinner lines, for a thumbnail.
    bool isSmall = false;
};

/// Nothing is drawn for a prediction without a box. `visible` is the part of the view that the picture fills.
void paintPredictions(QPainter& painter, std::span<const results::Prediction> predictions,
                      const QTransform& toView, const QRectF& visible, const OverlayOptions& options = {});
/// Makes one stand out, with its label.
void paintHighlight(QPainter& painter, const results::Prediction& prediction, const QTransform& toView,
                    const QRectF& visible);
/// The index of the smallest box that holds the point, or is within `reach` of it; -1 if there is none.
int predictionAt(std::span<const results::Prediction> predictions, const QPointF& point, double reach = 0);

/// Their borders, and a shade where they overlap. They must form a grid, as those of sliceGrid() do.
void paintSlices(QPainter& painter, std::span<const Rect> slices, const QTransform& toView);

/// The way of a track, in the picture's pixels.
struct Trail {
    QString className;
    QPolygonF points;
};

/// With a dot where each ends.
void paintTrails(QPainter& painter, std::span<const Trail> trails, const QTransform& toView);

/// "car 91%", or "#12 car 91%" for one that is tracked.
QString labelOf(const results::Prediction& prediction);
QSizeF tagSize(const QString& text);
/// A small label of a bright colour, such as classColor(), that can be read over any picture.
void paintTag(QPainter& painter, const QPointF& topLeft, const QString& text, const QColor& color);

inline QRectF toQRect(const Box& box) {
    return {box.x1, box.y1, box.width(), box.height()};
}

inline QRect toQRect(const Rect& rect) {
    return {rect.x, rect.y, rect.width, rect.height};
}

}  // namespace framemill::ui

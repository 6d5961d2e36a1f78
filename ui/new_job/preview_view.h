#pragma once

#include <memory>
#include <vector>

#include "engine/plan/preview/outlook.h"
#include "engine/results/result_row.h"
#include "engine/workflow/editing/seen_picture.h"
#include "ui/pictures/shape_view.h"

namespace framemill::ui {

/// A picture under what a Workflow would do with it: its slices, its shapes, and what a sample found. A
/// slice under the pointer, or chosen with S, is shown pixel for pixel as the model sees it.
class PreviewView : public ShapeView {
    Q_OBJECT
public:
    struct Cuts {
        /// Null if the model takes the picture whole.
        std::shared_ptr<const plan::SliceGrid> grid;
        /// What is cut, or else taken whole. Nothing if that has no fixed place.
        std::optional<SeenPicture> picture;
        /// Empty without a model.
        Size modelInput;
    };

    PreviewView();

    void setCuts(Cuts cuts);
    /// In the picture's coordinates; null for none.
    void setFindings(const results::ResultRow* row);
    int foundCount() const { return int(m_found.predictions.size()); }
    void showPicture(Picture picture);

    /// Of the slice in the magnifier; empty while there is none.
    QSize magnifiedSize() const { return m_magnified.size(); }
    QSize sizeHint() const override { return minimumSize(); }

protected:
    void paintOverlay(QPainter& painter) override;
    bool pressedAt(const QPointF& point) override;
    void hoveredAt(const std::optional<QPointF>& point) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    QTransform cutsToPicture() const;
    int sliceCount() const;
    QRectF sliceRect(int slice) const;
    int sliceAt(const QPointF& point) const;
    void magnify(int slice, const QPointF& point);
    void paintMagnifier(QPainter& painter) const;

    Cuts m_cuts;
    results::ResultOutput m_found;
    bool m_showsOverlays = true;

    /// -1 for none.
    int m_slice = -1;
    QPointF m_point;
    QImage m_magnified;
    BackgroundTask m_magnifying;
};

}  // namespace framemill::ui

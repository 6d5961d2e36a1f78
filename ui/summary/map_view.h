#pragma once

#include "ui/pictures/shape_view.h"
#include "ui/summary/map_sheet.h"
#include "ui/summary/summary_counts.h"

namespace framemill::ui {

/// The counted objects on the ground, with the area of interest. Those that would cover one another are one
/// dot.
class MapView : public ShapeView {
    Q_OBJECT
public:
    struct Dot {
        /// On the sheet, as is the cell that it stands for.
        QPointF place;
        QPoint cell;
        int64_t count = 0;
        /// -1 if they differ.
        int32_t classIndex = -1;
    };

    /// `feed` must outlive it.
    explicit MapView(ObjectFeed& feed);

    void showCounts(SharedCounts counts);
    void drawArea();
    const MapSheet& sheet() const { return m_sheet; }
    const std::vector<Dot>& dots() const { return m_dots.all; }

signals:
    void chosen(const framemill::ui::ObjectChoice& choice);

protected:
    void paintOverlay(QPainter& painter) override;
    void clickedAt(const QPointF& point) override;

private:
    struct Dots {
        SharedCounts counts;
        double cellSide = 1;
        std::vector<Dot> all;
    };

    void forget();
    void makeSheet();
    void showSheet(MapSheet sheet);
    void gatherDots();
    void showArea();
    void storeArea(const Shape& shape);
    void paintDots(QPainter& painter) const;
    void paintScale(QPainter& painter) const;

    ObjectFeed& m_feed;
    SharedCounts m_counts;
    MapSheet m_sheet;
    /// How many inputs the sheet is of, and whether the job was complete.
    std::pair<size_t, bool> m_sheetState;
    Dots m_dots;
    SerialTask m_outlining;
    BackgroundTask m_laying;
    SerialTask m_gathering;
};

}  // namespace framemill::ui

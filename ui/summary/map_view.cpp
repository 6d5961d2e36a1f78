#include "ui/summary/map_view.h"

#include <QHash>
#include <QLocale>
#include <QPainter>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/jobs/job_charts.h"
#include "ui/pictures/overlays.h"
#include "ui/theme/theme.h"

namespace framemill::ui {
namespace {

QPoint cellAt(const QPointF& place, double side) {
    return {truncateToInt(std::floor(place.x() / side)), truncateToInt(std::floor(place.y() / side))};
}

/// Gives `visit` each object that is counted, with its place on the sheet.
void forEachPlaced(const SummaryCounts& counts, const MapSheet& sheet, const auto& visit) {
    const objects::ObjectSet& set = *counts.set;
    for (const objects::ObjectIndex index : objects::selectObjects(set, counts.filter))
        if (const objects::Place* place = set.placeOf(set.objects[index]))
            visit(index, sheet.pixelOf(place->position));
}

std::vector<MapView::Dot> dotsIn(const SummaryCounts& counts, const MapSheet& sheet, const QRectF& visible,
                                 double cellSide) {
    QHash<QPoint, MapView::Dot> cells;
    forEachPlaced(counts, sheet, [&](objects::ObjectIndex index, const QPointF& place) {
        if (!visible.contains(place)) return;
        const int32_t classIndex = counts.set->objects[index].classIndex;
        MapView::Dot& dot = cells[cellAt(place, cellSide)];
        dot.cell = cellAt(place, cellSide);
        dot.classIndex = dot.count == 0 || dot.classIndex == classIndex ? classIndex : -1;
        dot.place += (place - dot.place) / double(++dot.count);
    });
    return {cells.begin(), cells.end()};
}

}  // namespace

MapView::MapView(ObjectFeed& feed) : m_feed(feed) {
    setObjectName("map");
    setAccessibleName(tr("Map"));
    setPlaceholder(tr("Loading…"));
    connect(this, &PictureView::zoomChanged, this, &MapView::gatherDots);
    connect(&editor(), &ShapeEditor::edited, this, &MapView::storeArea);
    connect(&feed, &ObjectFeed::opened, this, &MapView::forget);
    connect(&feed, &ObjectFeed::setupChanged, this, &MapView::showArea);
}

void MapView::forget() {
    m_outlining.cancel();
    m_laying.cancel();
    m_gathering.cancel();
    m_counts.reset();
    m_sheetState = {};
    m_dots = {};
    showSheet({});
}

void MapView::showCounts(SharedCounts counts) {
    m_counts = std::move(counts);
    const std::pair state(m_counts->set->inputs.size(), m_counts->set->results->isComplete());
    if (std::exchange(m_sheetState, state) != state) makeSheet();
    setAccessibleDescription(
        tr("%Ln object(s) with a position.", nullptr, pluralOf(m_counts->totals.placed)));
    gatherDots();
}

void MapView::makeSheet() {
    // Without a sheet, the numbers are still there.
    const auto fail = [this](const Trouble& trouble) { setPlaceholder(trouble.message); };
    const auto show = [this, fail, set = m_counts->set](const MapSheet& outlined) {
        m_laying.cancel();
        showSheet(outlined);
        // A running job has better use for the decoders.
        if (!set->results->isComplete() || outlined.picture.isNull()) return;
        m_laying.start(
            [set, sheet = outlined](const Caller& caller) mutable {
                layPictures(sheet, *set, caller.stop());
                return sheet;
            },
            [this](MapSheet sheet) { showSheet(std::move(sheet)); }, fail);
    };
    m_outlining.request(
        [set = m_counts->set](const std::stop_token& stop) { return outlineSheet(*set, stop); }, show, fail);
}

void MapView::showSheet(MapSheet sheet) {
    m_sheet = std::move(sheet);
    setPicture(m_sheet.picture);
    showArea();
}

void MapView::gatherDots() {
    if (!m_counts || m_sheet.picture.isNull()) return;
    // Cells grow with the number of dots, which keeps painting quick.
    const double side = scaled(m_counts->totals.placed > 2000 ? 16 : 7) / zoom();
    const QRectF visible = toView().inverted().mapRect(QRectF(rect())).adjusted(-side, -side, side, side);
    m_gathering.request(
        [counts = m_counts, sheet = m_sheet, visible, side](const std::stop_token&) {
            return Dots{counts, side, dotsIn(*counts, sheet, visible, side)};
        },
        [this](Dots dots) {
            m_dots = std::move(dots);
            update();
        },
        [this](const Trouble&) { m_dots = {}; });
}

void MapView::showArea() {
    std::vector<PointF> corners;
    for (const PointF corner : m_feed.setup().area) {
        const QPointF pixel = m_sheet.pixelOf({corner.y, corner.x});
        corners.push_back({pixel.x(), pixel.y()});
    }
    editor().setShapes(
        {shapeOf(Shape::Kind::Zone, tr("Area of interest").toStdString(), std::move(corners))});
}

void MapView::drawArea() {
    if (m_sheet.picture.isNull()) return;
    editor().beginDrawing(0);
    setFocus();
}

void MapView::storeArea(const Shape& shape) {
    std::vector<PointF> area;
    for (const PointF corner : shape.points) {
        const media::GeoPoint position = m_sheet.positionOf({corner.x, corner.y});
        area.push_back({position.longitude, position.latitude});
    }
    m_feed.changeSetup([area](objects::Setup& setup) { setup.area = area; });
}

void MapView::clickedAt(const QPointF& point) {
    const auto distance = [&](const Dot& dot) { return QLineF(dot.place, point).length() * zoom(); };
    const auto nearest = std::ranges::min_element(m_dots.all, {}, distance);
    if (!isLocked() || nearest == m_dots.all.end() || distance(*nearest) > scaled(10)) return;
    const auto find = [counts = m_dots.counts, sheet = m_sheet, side = m_dots.cellSide,
                       cell = nearest->cell] {
        std::vector<objects::ObjectIndex> found;
        forEachPlaced(*counts, sheet, [&](objects::ObjectIndex index, const QPointF& place) {
            if (cellAt(place, side) == cell) found.push_back(index);
        });
        return found;
    };
    emit chosen({tr("A spot on the map"), m_dots.counts->set, find});
}

void MapView::paintOverlay(QPainter& painter) {
    painter.setRenderHint(QPainter::Antialiasing);
    editor().paint(painter, toView());
    paintDots(painter);
    paintScale(painter);
}

void MapView::paintDots(QPainter& painter) const {
    const QTransform view = toView();
    const double least = scaled(4), most = scaled(8);
    painter.setPen(QPen(QColor(0, 0, 0, 190), 1));
    for (const Dot& dot : m_dots.all) {
        const double radius = std::min(least + std::log10(double(dot.count)) * least / 2, most);
        painter.setBrush(dot.classIndex < 0
                             ? Qt::white
                             : classColor(toQString(m_dots.counts->set->classNames[dot.classIndex])));
        painter.drawEllipse(view.map(dot.place), radius, radius);
    }
}

void MapView::paintScale(QPainter& painter) const {
    const double metresInView = m_sheet.metresPerPixel / zoom(), metres = axisTop(metresInView * scaled(40));
    const QString text = tr("%1 m").arg(QLocale().toString(metres, 'g', 9));
    const QPointF left(spacing::medium, height() - spacing::medium);
    const QLineF bar(left, left + QPointF(metres / metresInView, 0));
    painter.setPen(QPen(QColor(0, 0, 0, 190), 5));
    painter.drawLine(bar);
    painter.setPen(QPen(Qt::white, 3));
    painter.drawLine(bar);
    paintTag(painter, left - QPointF(2, tagSize(text).height() + 6), text, Qt::white);
    const QString north = tr("↑ North");
    paintTag(painter, QPointF(width() - spacing::small - tagSize(north).width(), spacing::small), north,
             Qt::white);
}

}  // namespace framemill::ui

#include "ui/summary/track_view.h"

#include <QPainter>
#include <algorithm>

#include "ui/base/text.h"

namespace framemill::ui {
namespace {

/// The Shape::step of the points for speeds. The Shape::part of others is their place in the setup.
constexpr const char* roadStep = "road";

/// An even sample, which shows where the traffic goes as well as all would.
std::vector<Trail> sampledTrails(const SummaryCounts& counts, const std::string& video) {
    constexpr size_t mostTrails = 200, mostPoints = 24;
    const objects::ObjectSet& set = *counts.set;
    std::vector<objects::ObjectIndex> tracks = objects::selectObjects(set, counts.filter);
    std::erase_if(tracks, [&, input = set.findInput(video)](objects::ObjectIndex index) {
        return set.objects[index].kind != objects::Object::Kind::Track ||
               set.objects[index].best.input != input;
    });
    std::vector<Trail> trails(std::min(tracks.size(), mostTrails));
    for (size_t number = 0; number < trails.size(); ++number) {
        const objects::Object& track = set.objects[tracks[number * tracks.size() / trails.size()]];
        const auto path = set.sightingsOf(track);
        const size_t points = std::min(path.size(), mostPoints);
        trails[number].className = toQString(set.classNames[track.classIndex]);
        for (size_t point = 0; point < points; ++point) {
            const size_t place = point * (path.size() - 1) / std::max<size_t>(points - 1, 1);
            trails[number].points << toQRect(set.sighting(path[place]).box()).center();
        }
    }
    return trails;
}

template <class Named>
std::string unusedName(const QString& pattern, const std::vector<Named>& others) {
    for (size_t number = others.size() + 1;; ++number)
        if (std::string name = pattern.arg(number).toStdString();
            std::ranges::count(others, name, &Named::name) == 0)
            return name;
}

/// Gives the one at `part` new points, or adds one.
template <class Named>
void putShape(std::vector<Named>& all, int part, const std::string& name, objects::Shape shape) {
    if (part < 0 || part >= std::ssize(all)) return all.push_back({name, std::move(shape)});
    shape.folder = all[part].shape.folder;
    all[part].shape = std::move(shape);
}

}  // namespace

TrackView::TrackView(ObjectFeed& feed) : m_feed(feed) {
    setObjectName("tracks");
    setAccessibleName(tr("Tracks, lines and zones"));
    setPlaceholder(tr("Loading…"));
    connect(&editor(), &ShapeEditor::edited, this, &TrackView::takeEdit);
    connect(&editor(), &ShapeEditor::dragged, this, [this](const Shape& shape) {
        if (shape.step == roadStep) return;
        m_isTrying = true;
        m_feed.trySetup(changeFor(shape));
    });
    // Later, since the editor is in the middle of something.
    connect(&editor(), &ShapeEditor::changed, this, &TrackView::followEditor, Qt::QueuedConnection);
    connect(&feed, &ObjectFeed::opened, this, &TrackView::forget);
    connect(&feed, &ObjectFeed::setupChanged, this, &TrackView::showShapes);
}

void TrackView::forget() {
    m_loading.cancel();
    m_tracing.cancel();
    m_counts.reset();
    m_video.clear();
    m_trails.clear();
    m_new.reset();
    m_isTrying = false;
    editor().setShapes({});
    setPicture({});
}

void TrackView::showCounts(SharedCounts counts, const std::string& video) {
    m_counts = std::move(counts);
    const objects::ObjectSet& set = *m_counts->set;
    if (const auto input = set.findInput(video); input && std::exchange(m_video, video) != video) {
        m_folder = set.sites.size() > 1 ? set.sites[set.origins[*input].site].name : "";
        m_unmeasuredRoad.reset();
        m_new.reset();
        m_trails.clear();
        editor().cancel();
        loadFirstFrame(*set.inputs[*input]);
    }
    showShapes();
    m_tracing.request(
        [counts = m_counts, video](const std::stop_token&) { return sampledTrails(*counts, video); },
        [this](std::vector<Trail> trails) {
            m_trails = std::move(trails);
            update();
        },
        [this](const Trouble&) { m_trails.clear(); });
}

void TrackView::loadFirstFrame(const objects::Input& input) {
    // Until it comes, or if the file is gone, the tracks lie on a blank sheet.
    setPicture({.size = QSize(input.size().width, input.size().height)});
    m_loading.start(
        [results = m_counts->set->results, name = input.name](const Caller& caller) {
            results->requireSeen(name);
            return loadFrame(results->inputPath(name), 0, viewedSide, caller.stop());
        },
        [this](Picture frame) {
            setPicture(std::move(frame));
            showShapes();
        },
        [this](const Trouble& trouble) { setPlaceholder(trouble.message); });
    emit roadChanged();
}

void TrackView::showShapes() {
    const objects::Setup& setup = m_feed.setup();
    if (!m_counts || !setup.lines || !setup.zones) return;
    const Size size{picture().size.width(), picture().size.height()};
    std::vector<Shape> shapes;
    std::vector<WayNames> ways;
    const auto add = [&](Shape::Kind kind, const auto& named, int part) {
        if (!named.shape.isFor(m_video)) return false;
        shapes.emplace_back(shapeOf(kind, named.name, named.shape.on(size))).part = part;
        return true;
    };
    const std::vector<int64_t>& crossings = m_counts->byLine.rowTotals;
    const auto wayText = [&](const std::string& name, size_t row) {
        const bool isCounted = m_counts->byLine.request.rows == objects::Dimension::Line &&
                               crossings.size() == 2 * setup.lines->size();
        return toQString(name) + (isCounted ? "  " + countText(crossings[row]) : QString());
    };
    for (size_t part = 0; part < setup.lines->size(); ++part)
        if (const objects::Line& line = (*setup.lines)[part]; add(Shape::Kind::Line, line, int(part)))
            ways.push_back({wayText(line.inName, 2 * part), wayText(line.outName, 2 * part + 1)});
    for (int part = 0; const objects::Zone& zone : *setup.zones) add(Shape::Kind::Zone, zone, part++);
    if (const auto measured = road(); measured && !isLocked())
        shapes.emplace_back(shapeOf(Shape::Kind::Zone, "", measured->shape.on(size))).step = roadStep;
    if (m_new) shapes.push_back(*m_new);
    editor().setWayNames(std::move(ways));
    editor().setShapes(std::move(shapes));
}

void TrackView::drawLine() {
    draw(Shape::Kind::Line, unusedName(tr("Line %1"), *m_feed.setup().lines));
}

void TrackView::drawZone() {
    draw(Shape::Kind::Zone, unusedName(tr("Zone %1"), *m_feed.setup().zones));
}

void TrackView::drawRoad() {
    draw(Shape::Kind::Zone, "", 4);
}

void TrackView::draw(Shape::Kind kind, const std::string& name, qsizetype corners) {
    if (picture().size.isEmpty()) return;
    m_new = shapeOf(kind, name, {});
    if (corners > 0) m_new->step = roadStep;
    showShapes();
    editor().beginDrawing(editor().shapeCount() - 1, corners);
    setFocus();
}

/// Once a drawing or a drag has ended without a result.
void TrackView::followEditor() {
    if (editor().isBusy()) return;
    if (std::exchange(m_isTrying, false)) m_feed.endTrial();
    if (std::exchange(m_new, std::nullopt)) showShapes();
}

objects::Shape TrackView::placed(std::vector<PointF> points, const std::string& folder) const {
    return {std::move(points), {picture().size.width(), picture().size.height()}, folder};
}

ObjectFeed::SetupChange TrackView::changeFor(const Shape& shape) const {
    return [shape, drawn = placed(shape.points, m_folder)](objects::Setup& setup) {
        if (shape.kind == Shape::Kind::Line)
            putShape(*setup.lines, shape.part, shape.name, drawn);
        else
            putShape(*setup.zones, shape.part, shape.name, drawn);
    };
}

void TrackView::takeEdit(const Shape& shape) {
    const bool isNew = std::exchange(m_new, std::nullopt).has_value();
    if (shape.step != roadStep) {
        if (m_feed.changeSetup(changeFor(shape))) m_isTrying = false;
    } else if (const auto before = road(); shape.points.size() == 4) {
        // New points have other distances.
        storeRoad({placed(shape.points, before ? before->shape.folder : m_folder),
                   before && !isNew ? before->metres : std::vector<double>()});
    }
    showShapes();
}

std::optional<objects::Calibration> TrackView::road() const {
    if (m_unmeasuredRoad) return m_unmeasuredRoad;
    std::optional<objects::Calibration> last;
    for (const objects::Calibration& calibration : m_feed.setup().calibrations)
        if (calibration.shape.isFor(m_video)) last = calibration;
    return last;
}

void TrackView::setRoadMetres(std::vector<double> metres) {
    if (const auto before = road()) storeRoad({before->shape, std::move(metres)});
}

void TrackView::storeRoad(const objects::Calibration& road) {
    const bool isStored = m_feed.changeSetup([road](objects::Setup& setup) {
        std::erase_if(setup.calibrations,
                      [&](const auto& other) { return other.shape.folder == road.shape.folder; });
        if (!road.metres.empty()) setup.calibrations.push_back(road);
    });
    if (!isStored) return;
    m_unmeasuredRoad.reset();
    if (road.metres.empty()) m_unmeasuredRoad = road;
    showShapes();
    emit roadChanged();
}

void TrackView::removeRoad() {
    setRoadMetres({});
    m_unmeasuredRoad.reset();
    showShapes();
    emit roadChanged();
}

void TrackView::paintOverlay(QPainter& painter) {
    // A line may have the colour of a class, and must stand out from its tracks.
    painter.setOpacity(editor().shapeCount() > 0 ? 0.55 : 1);
    paintTrails(painter, m_trails, toView());
    painter.setOpacity(1);
    editor().paint(painter, toView());
    const auto measured = road();
    if (!measured || isLocked() || editor().isBusy()) return;
    const Size size{picture().size.width(), picture().size.height()};
    for (char letter = 'A'; const PointF corner : measured->shape.on(size))
        paintTag(painter, toView().map(QPointF(corner.x, corner.y)) + QPointF(7, 5), QChar(letter++),
                 Qt::white);
}

}  // namespace framemill::ui

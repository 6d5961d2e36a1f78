#include "ui/new_job/compared_view.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include "engine/media/bands.h"
#include "ui/base/text.h"
#include "ui/pictures/overlays.h"
#include "ui/theme/theme.h"

namespace framemill::ui {
namespace {

/// With a dark halo, as all that lies on a picture.
void strokeOverPicture(QPainter& painter, const QPainterPath& path, const QColor& color, Qt::PenStyle style) {
    painter.strokePath(path, QPen(QColor(0, 0, 0, 140), 4));
    painter.strokePath(path, QPen(color, 2, style));
}

}  // namespace

ComparedView::ComparedView() {
    setMinimumSize(240, scaled(280));
}

void ComparedView::setSubject(Subject subject) {
    m_subject = std::move(subject);
    update();
    const plan::Comparison* comparison = m_subject.comparison.get();
    const std::filesystem::path file =
        comparison ? plan::InputSurvey{comparison->root}.fileOf(comparison->inputs.at(m_subject.input).input)
                   : "";
    if (std::exchange(m_file, file) == file) return;
    m_loading.cancel();
    const Size size = comparison ? comparison->inputs[m_subject.input].size : Size();
    setPicture({.size = QSize(size.width, size.height)});
    if (!comparison) return;
    m_loading.start(
        [file, bands = m_subject.bands](const Caller& caller) {
            return loadPicture(file, viewedSide, caller.stop(), media::parseBands(bands));
        },
        [this](Picture picture) { setPicture(std::move(picture)); },
        [this](const Trouble& trouble) {
            setPicture({});
            setPlaceholder(trouble.message);
        });
}

void ComparedView::paintOverlay(QPainter& painter) {
    if (!m_subject.comparison || m_subject.comparison->outcomes.empty()) return;
    const std::vector<plan::Outcome>& outcomes = m_subject.comparison->outcomes;
    const plan::Outcome& shown = outcomes.at(m_subject.outcome);
    painter.setRenderHint(QPainter::Antialiasing);
    std::vector<results::Prediction> boxes;
    for (const plan::FoundObject& object : shown.found.objects) {
        if (object.input != m_subject.input) continue;
        // The picture is a video's first frame.
        if (object.sightings.front().seconds == 0)
            boxes.push_back({.className = object.className, .box = object.sightings.front().box});
        if (object.sightings.size() > 1) paintPath(painter, object);
    }
    paintPredictions(painter, boxes, toView(), rect(), {.labels = false});
    for (const size_t index : shown.missed.at(m_subject.current))
        if (const plan::FoundObject& lost = outcomes[m_subject.current].found.objects[index];
            lost.input == m_subject.input)
            paintLoss(painter, lost);
}

void ComparedView::paintPath(QPainter& painter, const plan::FoundObject& track) const {
    QPolygonF centers;
    for (const plan::FoundObject::Sighting& sighting : track.sightings)
        centers << toQRect(sighting.box).center();
    QPainterPath path;
    path.addPolygon(toView().map(centers));
    strokeOverPicture(painter, path, classColor(toQString(track.className)), Qt::SolidLine);
}

void ComparedView::paintLoss(QPainter& painter, const plan::FoundObject& object) const {
    const QRectF box = toView().mapRect(toQRect(object.sightings[object.sightings.size() / 2].box));
    const double radius = std::max(box.width(), box.height()) / 2 + 3;
    QPainterPath ring;
    ring.addEllipse(box.center(), radius, radius);
    strokeOverPicture(painter, ring, Qt::white, Qt::DotLine);
}

}  // namespace framemill::ui

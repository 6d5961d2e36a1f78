#include "ui/results/thumbnails.h"

#include <QPainter>
#include <algorithm>

namespace framemill::ui {
namespace {

/// Without text, which keeps it safe off the window's thread.
QImage drawnImage(const Scene& scene, Layers layers) {
    QImage image = scene.picture.image;
    if (image.isNull() || !layers.isOn) return image;
    layers.overlay.labels = false;
    layers.overlay.isSmall = true;
    QPainter painter(&image);
    const QTransform toImage = QTransform::fromScale(double(image.width()) / scene.picture.size.width(),
                                                     double(image.height()) / scene.picture.size.height());
    paintPredictions(painter, scene.predictions, toImage, image.rect(), layers.overlay);
    painter.end();
    return image;
}

Thumbnail makeThumbnail(const SceneRequest& request, const Layers& layers, const std::stop_token& stop) {
    const Scene scene = loadScene(request, stop);
    Thumbnail thumbnail{{scene.picture.image, scene.picture.size}, drawnImage(scene, layers), scene.fault};
    const bool showsLabels = layers.isOn && layers.overlay.labels;
    if (showsLabels && !scene.predictions.empty() && !scene.predictions.front().box)
        thumbnail.answer = scene.predictions.front();
    return thumbnail;
}

}  // namespace

void Thumbnails::setSelection(std::shared_ptr<const results::Selection> selection) {
    if (!selection) m_cache.clear();
    if (!selection || !m_selection || selection->query != m_selection->query ||
        selection->index->corrections != m_selection->index->corrections)
        ++m_generation;
    m_selection = std::move(selection);
    dispatch();
}

void Thumbnails::setLayers(const Layers& layers) {
    m_layers = layers;
    ++m_generation;
    dispatch();
}

void Thumbnails::want(int first, int end, int longestSide) {
    if (std::exchange(m_longestSide, longestSide) != longestSide) m_cache.clear();
    m_first = first;
    m_end = end;
    m_cache.setMaxCost(std::max(200, 2 * (end - first)));
    dispatch();
}

void Thumbnails::dispatch() {
    std::vector<const results::IndexedInput*> wanted;
    for (int place = m_first; m_selection && place < m_end && place < std::ssize(m_selection->entries);
         ++place)
        wanted.push_back(m_selection->entries[place].input);
    for (Worker& worker : m_workers) {
        if (std::ranges::any_of(wanted, [&](const auto* input) { return worker.input == input->name(); }))
            continue;
        worker.task.cancel();
        worker.input.reset();
        const auto next =
            std::ranges::find_if(wanted, [this](const auto* input) { return needsWork(*input); });
        if (next != wanted.end()) start(worker, **next);
    }
}

bool Thumbnails::needsWork(const results::IndexedInput& input) const {
    if (std::ranges::any_of(m_workers, [&](const Worker& worker) { return worker.input == input.name(); }))
        return false;
    const Thumbnail* known = find(input);
    return !known || known->generation != m_generation || known->rowOffset != input.row(0).place.offset;
}

void Thumbnails::start(Worker& worker, const results::IndexedInput& input) {
    const Thumbnail* known = find(input);
    const SceneRequest request{.selection = m_selection,
                               .input = m_selection->index->find(input.name()),
                               .longestSide = m_longestSide,
                               .knownPicture = known ? known->plain : Picture()};
    const auto keep = [this, &worker, name = input.name(), offset = input.row(0).place.offset,
                       generation = m_generation](Thumbnail thumbnail) {
        thumbnail.rowOffset = offset;
        thumbnail.generation = generation;
        const Scene::Fault fault = thumbnail.fault;
        m_cache.insert(name, new Thumbnail(std::move(thumbnail)));
        worker.input.reset();
        dispatch();
        emit arrived(fault);
    };
    worker.input = input.name();
    worker.task.request([request, layers = m_layers](
                            const std::stop_token& stop) { return makeThumbnail(request, layers, stop); },
                        keep, [keep](const Trouble&) { keep({.fault = Scene::Fault::Unreadable}); });
}

}  // namespace framemill::ui

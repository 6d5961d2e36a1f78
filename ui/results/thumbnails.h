#pragma once

#include <QCache>
#include <QObject>
#include <array>

#include "ui/results/scene.h"
#include "ui/results/serial_task.h"

namespace framemill::ui {

struct Thumbnail {
    Picture plain;
    /// With the overlays; null if there is nothing to show.
    QImage image;
    Scene::Fault fault = Scene::Fault::None;
    /// A classifier's best answer.
    std::optional<results::Prediction> answer;

    /// What it was drawn from.
    int64_t rowOffset = 0;
    int generation = 0;
};

/// Makes the thumbnails that are wanted, a few at a time, and keeps the latest few hundred. A video's is of
/// its first row. When the filter changes they are drawn again, but not decoded again.
class Thumbnails : public QObject {
    Q_OBJECT
public:
    /// A null selection forgets all.
    void setSelection(std::shared_ptr<const results::Selection> selection);
    void setLayers(const Layers& layers);
    /// The selection's entries from `first` to `end` - 1, in that order, and no others.
    void want(int first, int end, int longestSide);

    /// Null if there is none yet. Its overlays may be those of an earlier filter.
    const Thumbnail* find(const results::IndexedInput& input) const { return m_cache.object(input.name()); }

signals:
    void arrived(framemill::ui::Scene::Fault fault);

private:
    struct Worker {
        std::optional<std::string> input;
        SerialTask task;
    };

    void dispatch();
    bool needsWork(const results::IndexedInput& input) const;
    void start(Worker& worker, const results::IndexedInput& input);

    std::shared_ptr<const results::Selection> m_selection;
    Layers m_layers;
    /// Counts the changes that make overlays stale.
    int m_generation = 0;
    int m_first = 0;
    int m_end = 0;
    int m_longestSide = 0;
    QCache<std::string, Thumbnail> m_cache;
    std::array<Worker, 3> m_workers;
};

}  // namespace framemill::ui

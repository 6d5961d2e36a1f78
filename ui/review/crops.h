#pragma once

#include <QCache>
#include <QImage>
#include <QObject>
#include <array>

#include "ui/review/review_list.h"

namespace framemill::ui {

/// Cuts the items that are wanted out of their pictures, a few pictures at a time and each once for all its
/// items, and keeps the latest few hundred.
class Crops : public QObject {
    Q_OBJECT
public:
    /// The items from `first` to `end` - 1, in that order, and no others. `list` may be null.
    void want(std::shared_ptr<const ReviewList> list, int first, int end, int side);
    void forget() { m_cache.clear(); }
    /// Null if there is none yet. The image is null if its file cannot be read.
    const QImage* find(const objects::ObjectSet& set, const ReviewItem& item) const;

signals:
    void arrived();

private:
    struct Worker {
        /// Names the picture that it is at.
        std::string picture;
        SerialTask task;
    };

    void dispatch();
    void start(Worker& worker, const ReviewItem& first);
    std::span<const ReviewItem> wanted() const;

    std::shared_ptr<const ReviewList> m_list;
    int m_first = 0;
    int m_end = 0;
    int m_side = 0;
    QCache<std::string, QImage> m_cache;
    std::array<Worker, 3> m_workers;
};

}  // namespace framemill::ui

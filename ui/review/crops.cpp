#include "ui/review/crops.h"

#include <QPainter>
#include <algorithm>

#include "engine/plan/preview/decoders.h"
#include "ui/base/text.h"
#include "ui/pictures/overlays.h"
#include "ui/pictures/picture.h"
#include "ui/theme/theme.h"

namespace framemill::ui {
namespace {

/// Empty for a picture, and for a classifier's answer.
QRectF boxOfItem(const objects::ObjectSet& set, const ReviewItem& item) {
    return item.object < 0 ? QRectF() : toQRect(set.sighting(set.objects[item.object].best).box());
}

// These two hold from one set to the next.

std::string pictureKeyOf(const objects::ObjectSet& set, const ReviewItem& item) {
    const objects::Input& input = *set.inputs[item.picture.input];
    return input.name + '\0' + std::to_string(input.pictures[item.picture.picture].frame);
}

std::string cropKeyOf(const objects::ObjectSet& set, const ReviewItem& item) {
    const QRectF box = boxOfItem(set, item);
    std::string key = pictureKeyOf(set, item);
    for (const double number : {box.x(), box.y(), box.width(), box.height()})
        key += ' ' + std::to_string(number);
    return key;
}

/// A square with some of the surroundings, by which one tells what a thing is.
QRect regionAround(const QRectF& box, const QRect& picture) {
    if (box.isEmpty()) return picture;
    const int side = truncateToInt(std::max(std::max(box.width(), box.height()) * 1.5, 64.0));
    const QSize size = QSize(side, side).boundedTo(picture.size());
    return {
        QPoint(std::clamp(truncateToInt(box.center().x() - side / 2.0), 0, picture.width() - size.width()),
               std::clamp(truncateToInt(box.center().y() - side / 2.0), 0, picture.height() - size.height())),
        size};
}

QImage cutOut(const Pixels& pixels, const objects::ObjectSet& set, const ReviewItem& item, int side,
              const std::stop_token& stop) {
    const QRectF box = boxOfItem(set, item);
    const QRect region = regionAround(box, toQRect(Rect::covering(pixels.size())));
    const QSize size = region.size().scaled(side, side, Qt::KeepAspectRatio).expandedTo({1, 1});
    QImage image = renderRegion(pixels, region, size.boundedTo(region.size()), stop)
                       .scaled(size, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
    const double scale = double(size.width()) / region.width();
    const QTransform toImage = QTransform::fromScale(scale, scale).translate(-region.x(), -region.y());
    QPainter painter(&image);
    painter.setRenderHint(QPainter::Antialiasing);
    const auto outline = [&](const QRectF& shown, const QColor& color) {
        const double width = std::clamp(side / 130.0, 1.0, 2.5);
        for (const QPen& pen : {QPen(QColor(0, 0, 0, 130), width + 2), QPen(color, width)}) {
            painter.setPen(pen);
            painter.drawRect(toImage.mapRect(shown).adjusted(-2, -2, 2, 2));
        }
    };
    if (!box.isEmpty()) outline(box, Qt::white);
    if (item.object < 0)
        for (const objects::SightingRef ref : objects::sightingsIn(set, item.picture))
            if (const objects::Sighting& sighting = set.sighting(ref);
                sighting.verdict != results::Verdict::Wrong && sighting.box().area() > 0)
                outline(toQRect(sighting.box()),
                        classColor(toQString(set.classes[sighting.classIndex].name)));
    painter.end();
    return image;
}

/// `items` are of one picture.
std::vector<QImage> cutAll(const objects::ObjectSet& set, const std::vector<ReviewItem>& items, int side,
                           const std::stop_token& stop) {
    const objects::Input& input = *set.inputs[items.front().picture.input];
    set.results->requireSeen(input.name);
    const media::DecodedImage decoded = plan::decodeApart(
        set.results->inputPath(input.name), input.pictures[items.front().picture.picture].frame,
        input.isVideo ? media::Bands() : set.results->bands(), stop);
    std::vector<QImage> images;
    images.reserve(items.size());
    for (const ReviewItem& item : items) images.push_back(cutOut(*decoded.pixels, set, item, side, stop));
    return images;
}

}  // namespace

void Crops::want(std::shared_ptr<const ReviewList> list, int first, int end, int side) {
    if (std::exchange(m_side, side) != side) m_cache.clear();
    m_list = std::move(list);
    m_end = m_list ? std::min(end, int(m_list->items.size())) : 0;
    m_first = std::min(first, m_end);
    m_cache.setMaxCost(std::max(300, 2 * (end - first)));
    dispatch();
}

const QImage* Crops::find(const objects::ObjectSet& set, const ReviewItem& item) const {
    return m_cache.object(cropKeyOf(set, item));
}

std::span<const ReviewItem> Crops::wanted() const {
    return m_list ? std::span(m_list->items).subspan(m_first, m_end - m_first)
                  : std::span<const ReviewItem>();
}

void Crops::dispatch() {
    const auto pictureOf = [this](const ReviewItem& item) { return pictureKeyOf(*m_list->set, item); };
    const auto needsWork = [&](const ReviewItem& item) {
        return !find(*m_list->set, item) &&
               std::ranges::count(m_workers, pictureOf(item), &Worker::picture) == 0;
    };
    const std::span<const ReviewItem> items = wanted();
    for (Worker& worker : m_workers) {
        if (!worker.picture.empty() && std::ranges::count(items, worker.picture, pictureOf) > 0) continue;
        worker.task.cancel();
        worker.picture.clear();
        if (const auto next = std::ranges::find_if(items, needsWork); next != items.end())
            start(worker, *next);
    }
}

void Crops::start(Worker& worker, const ReviewItem& first) {
    std::vector<ReviewItem> items;
    std::vector<std::string> keys;
    for (const ReviewItem& item : wanted())
        if (item.picture == first.picture && !find(*m_list->set, item)) {
            items.push_back(item);
            keys.push_back(cropKeyOf(*m_list->set, item));
        }
    const auto keep = [this, &worker, keys](std::vector<QImage> images) {
        images.resize(keys.size());
        for (size_t place = 0; place < keys.size(); ++place)
            m_cache.insert(keys[place], new QImage(images[place]));
        worker.picture.clear();
        dispatch();
        emit arrived();
    };
    worker.picture = pictureKeyOf(*m_list->set, first);
    worker.task.request([set = m_list->set, items, side = m_side](
                            const std::stop_token& stop) { return cutAll(*set, items, side, stop); },
                        keep, [keep](const Trouble&) { keep({}); });
}

}  // namespace framemill::ui

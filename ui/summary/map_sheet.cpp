#include "ui/summary/map_sheet.h"

#include <QPainter>
#include <algorithm>

#include "engine/base/errors.h"

namespace framemill::ui {
namespace {

constexpr int sheetSide = 2560;

QPolygonF footprintOn(const MapSheet& sheet, const objects::Input& input) {
    QPolygonF corners;
    for (const media::GeoPoint corner : input.ground.footprint()) corners << sheet.pixelOf(corner);
    return corners;
}

/// Null if it cannot be read.
QImage imageOfInput(const results::ResultSet& results, const std::string& input, int side,
                    const std::stop_token& stop) try {
    results.requireSeen(input);
    return loadPicture(results.inputPath(input), side, stop, results.bands()).image;
} catch (const InputError&) {
    return {};
}

}  // namespace

QPointF MapSheet::pixelOf(media::GeoPoint position) const {
    const PointF metres = objects::metresBetween(topLeft, position);
    return QPointF(metres.x, -metres.y) / metresPerPixel;
}

media::GeoPoint MapSheet::positionOf(const QPointF& pixel) const {
    const QPointF degree = pixelOf({topLeft.latitude + 1, topLeft.longitude + 1});
    return {topLeft.latitude + pixel.y() / degree.y(),
            std::remainder(topLeft.longitude + pixel.x() / degree.x(), 360)};
}

MapSheet outlineSheet(const objects::ObjectSet& set, const std::stop_token& stop) {
    MapSheet sheet;
    QRectF metres;
    for (const auto& input : set.inputs) {
        const std::vector<media::GeoPoint> corners = input->ground.footprint();
        if (corners.empty()) continue;
        if (metres.isNull()) sheet.topLeft = corners.front();
        metres |= footprintOn(sheet, *input).boundingRect();
    }
    if (metres.isEmpty()) return {};
    const double margin = 0.03 * std::max(metres.width(), metres.height());
    metres.adjust(-margin, -margin, margin, margin);
    sheet.topLeft = sheet.positionOf(metres.topLeft());
    sheet.metresPerPixel = std::max(metres.width(), metres.height()) / sheetSide;
    QImage image((metres.size() / sheet.metresPerPixel).toSize(), QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    // A grey that shows in both themes.
    painter.setPen(QPen(QColor(128, 136, 148, 170), 4));
    for (const auto& input : set.inputs) {
        if (stop.stop_requested()) throw Stopped();
        painter.drawPolygon(footprintOn(sheet, *input));
    }
    painter.end();
    sheet.picture = {image, image.size()};
    return sheet;
}

void layPictures(MapSheet& sheet, const objects::ObjectSet& set, const std::stop_token& stop) {
    constexpr size_t mostPictures = 48;
    std::vector<std::pair<const objects::Input*, QPolygonF>> whole;
    for (const auto& input : set.inputs)
        // The footprint of one that shows the horizon is that of a part.
        if (input->ground.positionOf({0, 0}) && input->ground.positionOf({double(input->size().width), 0}))
            whole.emplace_back(input.get(), footprintOn(sheet, *input));
    const auto sideOf = [](const auto& entry) {
        const QRectF bounds = entry.second.boundingRect();
        return std::max(bounds.width(), bounds.height());
    };
    // Those that show the least show it best, and go on top.
    std::ranges::stable_sort(whole, std::greater(), sideOf);
    QPainter painter(&sheet.picture.image);
    painter.setRenderHints(QPainter::SmoothPixmapTransform | QPainter::Antialiasing);
    const size_t count = std::min(whole.size(), mostPictures);
    for (size_t number = 0; number < count; ++number) {
        const auto& entry = whole[number * whole.size() / count];
        const QImage image = imageOfInput(*set.results, entry.first->name, int(sideOf(entry)) + 1, stop);
        const QRectF all = image.rect();
        QTransform toSheet;
        if (image.isNull() || !QTransform::quadToQuad(QPolygonF({all.topLeft(), all.topRight(),
                                                                 all.bottomRight(), all.bottomLeft()}),
                                                      entry.second, toSheet))
            continue;
        painter.setTransform(toSheet);
        painter.drawImage(0, 0, image);
    }
}

}  // namespace framemill::ui

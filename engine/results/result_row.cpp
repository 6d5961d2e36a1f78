#include "engine/results/result_row.h"

#include <algorithm>
#include <cmath>

#include "engine/blocks/transform/shapes.h"

namespace framemill::results {
namespace {

double areaWithin(const Polygon& ring) {
    double twice = 0;
    for (Point last = ring.back(); const Point point : ring) {
        twice += double(last.x) * point.y - double(point.x) * last.y;
        last = point;
    }
    return std::abs(twice) / 2;
}

Box boundsOfOutlines(const Prediction& found) {
    Polygon points = found.polygon;
    for (const Rings& piece : found.otherPieces)
        points.insert(points.end(), piece[0].begin(), piece[0].end());
    return blocks::boundsOf(points);
}

}  // namespace

std::vector<Rings> Prediction::pieces() const {
    if (polygon.size() < 3) return {};
    std::vector<Rings> all{Rings{polygon}};
    all.front().insert(all.front().end(), holes.begin(), holes.end());
    all.insert(all.end(), otherPieces.begin(), otherPieces.end());
    return all;
}

double Prediction::area() const {
    if (polygon.size() < 3) return box ? box->area() : 0;
    double sum = areaWithin(polygon);
    for (const Polygon& hole : holes) sum -= areaWithin(hole);
    for (const Rings& piece : otherPieces)
        for (size_t ring = 0; ring < piece.size(); ++ring)
            sum += (ring == 0 ? 1 : -1) * areaWithin(piece[ring]);
    return std::max(sum, 0.0);
}

void Prediction::moveOutlines(const std::function<Point(Point)>& move) {
    const auto moveRing = [&](Polygon& ring) { std::ranges::transform(ring, ring.begin(), move); };
    moveRing(polygon);
    std::ranges::for_each(holes, moveRing);
    for (Rings& piece : otherPieces) std::ranges::for_each(piece, moveRing);
}

void Prediction::dropPosition() {
    box.reset();
    polygon.clear();
    holes.clear();
    otherPieces.clear();
    keypoints.clear();
}

void ResultOutput::place(Prediction& found, const Transform& toInput) {
    if (!found.box) return;
    if (!toInput.isKnown()) {
        placing = Placing::Impossible;
        obstacle = "The detections of '" + name + "' have no known place in the input: " + toInput.obstacle;
        return found.dropPosition();
    }
    const bool isUpright = toInput.keepsBoxesUpright();
    if (!isUpright) placing = std::max(placing, Placing::Enclosed);
    // An outline names pixels, so it is their centres that move.
    found.moveOutlines([&](Point point) {
        const PointF centre = toInput.map(PointF{point.x + 0.5, point.y + 0.5});
        return Point{roundToInt(centre.x - 0.5), roundToInt(centre.y - 0.5)};
    });
    for (Keypoint& point : found.keypoints) point.position = toInput.map(point.position);
    found.box = isUpright || found.polygon.size() < 3 ? toInput.map(*found.box) : boundsOfOutlines(found);
}

void ResultOutput::scaleTo(Size size) {
    const Size from = std::exchange(imageSize, size);
    if (from == size || from.area() <= 0) return;
    const double x = double(size.width) / from.width, y = double(size.height) / from.height;
    for (Prediction& found : predictions) {
        if (found.box)
            found.box = {found.box->x1 * x, found.box->y1 * y, found.box->x2 * x, found.box->y2 * y};
        found.moveOutlines(
            [&](Point point) { return Point{roundToInt(point.x * x), roundToInt(point.y * y)}; });
        for (Keypoint& point : found.keypoints) point.position = {point.position.x * x, point.position.y * y};
    }
}

int64_t ResultRow::countPredictions() const {
    int64_t count = 0;
    for (const ResultOutput& output : outputs) count += std::ssize(output.predictions);
    return count;
}

bool ResultFilter::keeps(std::string_view className, double confidence) const {
    // Confidences are single precision, so 0.7 is written as 0.699999988.
    return float(confidence) >= float(minConfidence) && (classes.empty() || classes.contains(className));
}

bool ResultFilter::apply(ResultRow& row) const {
    if (!output.empty())
        std::erase_if(row.outputs, [&](const ResultOutput& set) { return set.name != output; });
    for (ResultOutput& set : row.outputs)
        std::erase_if(set.predictions,
                      [&](const Prediction& found) { return !keeps(found.className, found.confidence); });
    return !onlyMatchingRows || row.countPredictions() > 0;
}

}  // namespace framemill::results

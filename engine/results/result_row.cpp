#include "engine/results/result_row.h"

#include <algorithm>
#include <cmath>

#include "engine/blocks/transform/shapes.h"

namespace framemill::results {
namespace {

std::vector<PointF> cornersOfPiece(const Polygon& piece) {
    std::vector<PointF> points;
    points.reserve(piece.size());
    for (const Point point : piece) points.push_back({double(point.x), double(point.y)});
    return points;
}

double areaOfPiece(const Polygon& piece) {
    double twice = 0;
    for (Point last = piece.back(); const Point point : piece) {
        twice += double(last.x) * point.y - double(point.x) * last.y;
        last = point;
    }
    return std::abs(twice) / 2;
}

Box boundsOfOutlines(const Prediction& found) {
    Polygon points = found.polygon;
    for (const Polygon& piece : found.otherPieces) points.insert(points.end(), piece.begin(), piece.end());
    return blocks::boundsOf(points);
}

}  // namespace

std::vector<PointF> Prediction::corners() const {
    if (polygon.size() < 3 && box)
        return {{box->x1, box->y1}, {box->x2, box->y1}, {box->x2, box->y2}, {box->x1, box->y2}};
    return cornersOfPiece(polygon);
}

std::vector<std::vector<PointF>> Prediction::outlines() const {
    std::vector<std::vector<PointF>> all{corners()};
    for (const Polygon& piece : otherPieces) all.push_back(cornersOfPiece(piece));
    return all;
}

double Prediction::area() const {
    if (polygon.size() < 3) return box ? box->area() : 0;
    double sum = areaOfPiece(polygon);
    for (const Polygon& piece : otherPieces) sum += areaOfPiece(piece);
    return sum;
}

void Prediction::moveOutlines(const std::function<Point(Point)>& move) {
    std::ranges::transform(polygon, polygon.begin(), move);
    for (Polygon& piece : otherPieces) std::ranges::transform(piece, piece.begin(), move);
}

void Prediction::dropPosition() {
    box.reset();
    polygon.clear();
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

#include "engine/results/result_row.h"

#include <algorithm>

#include "engine/blocks/transform/shapes.h"

namespace framemill::results {

std::vector<PointF> Prediction::corners() const {
    if (polygon.size() < 3 && box)
        return {{box->x1, box->y1}, {box->x2, box->y1}, {box->x2, box->y2}, {box->x1, box->y2}};
    std::vector<PointF> points;
    points.reserve(polygon.size());
    for (const Point point : polygon) points.push_back({double(point.x), double(point.y)});
    return points;
}

void Prediction::dropPosition() {
    box.reset();
    polygon.clear();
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
    for (Point& point : found.polygon) {
        const PointF centre = toInput.map(PointF{point.x + 0.5, point.y + 0.5});
        point = {roundToInt(centre.x - 0.5), roundToInt(centre.y - 0.5)};
    }
    for (Keypoint& point : found.keypoints) point.position = toInput.map(point.position);
    found.box =
        isUpright || found.polygon.size() < 3 ? toInput.map(*found.box) : blocks::boundsOf(found.polygon);
}

void ResultOutput::scaleTo(Size size) {
    const Size from = std::exchange(imageSize, size);
    if (from == size || from.area() <= 0) return;
    const double x = double(size.width) / from.width, y = double(size.height) / from.height;
    for (Prediction& found : predictions) {
        if (found.box)
            found.box = {found.box->x1 * x, found.box->y1 * y, found.box->x2 * x, found.box->y2 * y};
        for (Point& point : found.polygon) point = {roundToInt(point.x * x), roundToInt(point.y * y)};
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

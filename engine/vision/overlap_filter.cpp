#include "engine/vision/overlap_filter.h"

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include <opencv2/imgproc.hpp>

#include "engine/vision/box_index.h"
#include "engine/vision/mask_overlap.h"
#include "engine/vision/opencv.h"

namespace framemill::inline vision {
namespace {

/// What a row, or a growing group of rows, is compared by.
struct Shape {
    /// The row's box, or the bounds of `mask`.
    Box box;
    std::optional<Mask> mask;
    int64_t area = 0;

    static Shape ofMask(const Mask& mask) { return {Box::around(mask.bounds()), mask, mask.area()}; }

    /// Whether `accepts`, which must favour larger values, holds for the IoU of the two.
    bool overlaps(const Shape& other, auto accepts) const {
        // Roboflow keeps box IoUs as float32, so that exactly 3/10 exceeds a threshold of 0.3.
        if (!mask) return accepts(float(intersectionOverUnion(box, other.box)));
        const auto iouWith = [&](int64_t shared) {
            return shared == 0 ? 0 : double(shared) / double(area + other.area - shared);
        };
        // Most neighbours could not overlap enough even if they filled all of their common bounds.
        const int64_t common = mask->bounds().intersected(other.mask->bounds()).size().area();
        return accepts(iouWith(std::min({common, area, other.area}))) &&
               accepts(iouWith(sharedArea(*mask, *other.mask, mask->bounds())));
    }
};

std::vector<Shape> shapesOf(const Detections& rows) {
    const bool haveMasks =
        std::ranges::all_of(rows, [](const Detection& row) { return row.mask.has_value(); });
    std::vector<Shape> shapes;
    for (const Detection& row : rows) shapes.push_back(haveMasks ? Shape::ofMask(*row.mask) : Shape{row.box});
    return shapes;
}

BoxIndex indexOf(const std::vector<Shape>& shapes) {
    std::vector<Box> boxes(shapes.size());
    std::ranges::transform(shapes, boxes.begin(), &Shape::box);
    return BoxIndex(std::move(boxes));
}

/// Hands out each row once: as a seed, or as one that overlaps a seed.
class Pool {
public:
    explicit Pool(const Detections& rows)
        : m_rows(rows), m_shapes(shapesOf(rows)), m_index(indexOf(m_shapes)), m_taken(rows.size()) {}

    const Shape& shape(int row) const { return m_shapes[row]; }

    /// By class id, then most confident first.
    std::vector<int> seedOrder() const {
        std::vector<int> order(m_rows.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::sort(order, {}, [&](int row) {
            return std::tuple(m_rows[row].classId, -m_rows[row].confidence, -row);
        });
        return order;
    }

    /// False if it has been taken before.
    bool take(int row) { return !std::exchange(m_taken[row], char{1}); }

    /// Takes the remaining rows of the class whose IoU with `shape` is accepted.
    std::vector<int> takeOverlapping(const Shape& shape, int64_t classId, auto accepts) {
        std::vector<int> rows(accepts(0.0) ? m_rows.size() : 0);
        std::iota(rows.begin(), rows.end(), 0);
        if (rows.empty()) rows = m_index.overlapping(shape.box);
        std::erase_if(rows, [&](int row) {
            return m_taken[row] || m_rows[row].classId != classId || !shape.overlaps(m_shapes[row], accepts);
        });
        for (const int row : rows) take(row);
        return rows;
    }

private:
    const Detections& m_rows;
    std::vector<Shape> m_shapes;
    BoxIndex m_index;
    std::vector<char> m_taken;
};

/// Boxes are compared with the seed's alone; masks with the group's union, until no more join.
std::vector<int> gatherGroup(Pool& pool, int seed, int64_t classId, double threshold) {
    std::vector<int> group{seed};
    Shape shape = pool.shape(seed);
    while (true) {
        const std::vector<int> joined =
            pool.takeOverlapping(shape, classId, [&](double iou) { return iou >= threshold; });
        group.insert(group.end(), joined.begin(), joined.end());
        if (joined.empty() || !shape.mask) return group;
        for (const int row : joined) shape = Shape::ofMask(shape.mask->united(*pool.shape(row).mask));
    }
}

Detection merged(const Detections& rows, const std::vector<int>& group) {
    Detection result = rows[group.front()];
    if (group.size() == 1) return result;
    double area = 0, weightedConfidence = 0;
    for (const int member : group) {
        const Detection& row = rows[member];
        result.box = result.box.united(row.box);
        result.deriveFrom(row);
        if (result.mask && row.mask && member != group.front()) result.mask = result.mask->united(*row.mask);
        area += row.box.area();
        weightedConfidence += row.box.area() * row.confidence;
    }
    if (area > 0) result.confidence = float(weightedConfidence / area);
    return result;
}

/// Long things that lie crosswise can have the same box.
double overlapOfOutlines(const Detection& first, const Detection& second) {
    if (first.mask && second.mask) {
        const int64_t shared = sharedArea(*first.mask, *second.mask, first.mask->bounds());
        return double(shared) /
               double(std::max<int64_t>(first.mask->area() + second.mask->area() - shared, 1));
    }
    if (!first.orientedBox() || !second.orientedBox()) return 1;
    const std::vector<cv::Point> one = toCv(*first.orientedBox()), other = toCv(*second.orientedBox());
    std::vector<cv::Point2f> outline;
    const double shared = cv::intersectConvexConvex(one, other, outline);
    return shared / std::max(cv::contourArea(one) + cv::contourArea(other) - shared, 1.0);
}

bool areDoubles(const Detection& first, const Detection& second) {
    return intersectionOverUnion(first.box, second.box) >= 0.75 && overlapOfOutlines(first, second) >= 0.5;
}

}  // namespace

Detections withoutDoubles(Detections rows) {
    std::vector<Box> boxes(rows.size());
    std::ranges::transform(rows, boxes.begin(), &Detection::box);
    const BoxIndex index(std::move(boxes));
    std::vector<int> order(rows.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](int row) { return rows[row].confidence; });
    std::vector<bool> isKept(rows.size());
    for (const int row : order)
        isKept[row] = std::ranges::none_of(index.overlapping(rows[row].box), [&](int other) {
            return isKept[other] && areDoubles(rows[row], rows[other]);
        });
    Detections kept;
    for (size_t row = 0; row < rows.size(); ++row)
        if (isKept[row]) kept.push_back(std::move(rows[row]));
    return kept;
}

Detections suppressOverlaps(Detections rows, double threshold) {
    Pool pool(rows);
    std::vector<int> survivors;
    for (const int seed : pool.seedOrder()) {
        if (!pool.take(seed)) continue;
        survivors.push_back(seed);
        pool.takeOverlapping(pool.shape(seed), rows[seed].classId,
                             [&](double iou) { return iou > threshold; });
    }
    std::ranges::sort(survivors);
    Detections kept;
    kept.reserve(survivors.size());
    for (const int row : survivors) kept.push_back(std::move(rows[row]));
    return kept;
}

Detections mergeOverlaps(const Detections& rows, double threshold) {
    Pool pool(rows);
    Detections groups;
    for (const int seed : pool.seedOrder())
        if (pool.take(seed))
            groups.push_back(merged(rows, gatherGroup(pool, seed, rows[seed].classId, threshold)));
    return groups;
}

}  // namespace framemill::inline vision

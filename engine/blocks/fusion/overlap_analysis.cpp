#include <algorithm>
#include <cmath>

#include "engine/blocks/transform/shapes.h"
#include "engine/blocks/video/matching.h"
#include "engine/vision/mask_outline.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

using Ring = std::vector<PointF>;

struct Edge {
    PointF from;
    PointF to;

    double left() const { return std::min(from.x, to.x); }
    double right() const { return std::max(from.x, to.x); }
    double heightAt(double x) const { return std::lerp(from.y, to.y, (x - from.x) / (to.x - from.x)); }
    /// Positive on one side of the edge's line, negative on the other.
    double sideOf(PointF point) const {
        return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
    }
    bool holds(PointF point) const {
        return sideOf(point) == 0 &&
               (point.x - from.x) * (point.x - to.x) + (point.y - from.y) * (point.y - to.y) <= 0;
    }
};

std::vector<Edge> edgesOf(const Ring& ring) {
    std::vector<Edge> edges;
    edges.reserve(ring.size());
    for (size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
    return edges;
}

/// A traced outline never crosses itself, but it runs back along itself where a mask is one pixel thin.
bool touchesItself(const std::vector<Edge>& edges) {
    for (size_t i = 0; i < edges.size(); ++i)
        for (size_t j = 0; j < edges.size(); ++j)
            if (j != i && j != (i + 1) % edges.size() && edges[i].holds(edges[j].from)) return true;
    return false;
}

/// The mask's outline if that is a proper polygon, and otherwise the box.
std::vector<Edge> shapeOf(const Detection& row) {
    std::vector<Edge> edges =
        edgesOf(toPointsF(row.mask ? longestOutline(*row.mask, Outlines::WithHoles) : Polygon()));
    return edges.size() < 3 || touchesItself(edges) ? edgesOf(cornersOf(row.box)) : edges;
}

double areaOf(const std::vector<Edge>& edges) {
    double twice = 0;
    for (const Edge& edge : edges) twice += (edge.to.x - edge.from.x) * (edge.from.y + edge.to.y);
    return std::abs(twice) / 2;
}

/// The area between y = 0 and the lesser of the two edges, from `left` to `right`.
double areaUnderBoth(const Edge& a, const Edge& b, double left, double right) {
    const double start = std::min(a.heightAt(left), b.heightAt(left)),
                 end = std::min(a.heightAt(right), b.heightAt(right));
    const double gapAtLeft = a.heightAt(left) - b.heightAt(left),
                 gapAtRight = a.heightAt(right) - b.heightAt(right);
    if (gapAtLeft * gapAtRight >= 0) return (right - left) * (start + end) / 2;
    const double crossing = std::lerp(left, right, gapAtLeft / (gapAtLeft - gapAtRight));
    return ((crossing - left) * (start + a.heightAt(crossing)) +
            (right - crossing) * (a.heightAt(crossing) + end)) /
           2;
}

/// A polygon is the signed sum of the trapezoids under its edges, so what two share is a sum over pairs.
double sharedArea(const std::vector<Edge>& first, const std::vector<Edge>& second) {
    double sum = 0;
    for (const Edge& a : first) {
        for (const Edge& b : second) {
            const double left = std::max(a.left(), b.left()), right = std::min(a.right(), b.right());
            if (left < right)
                sum +=
                    ((a.from.x < a.to.x) == (b.from.x < b.to.x) ? 1 : -1) * areaUnderBoth(a, b, left, right);
        }
    }
    return std::abs(sum);
}

struct OverlapAnalysis {
    Detections references;
    Detections candidates;
    double minOverlap = 0.1;

    void fields(Fields& f) {
        f("reference_predictions", references, {.help = FM_TR("block", "The objects that may be covered.")});
        f("candidate_predictions", candidates, {.help = FM_TR("block", "The objects that may cover them.")});
        f("min_overlap", minOverlap,
          {.help = FM_TR("block", "The share of a reference object that must be covered."),
           .min = 0,
           .max = 1});
    }

    struct Output {
        std::vector<Value> overlaps;
        void fields(Fields& f) {
            f("overlaps", overlaps,
              {.help = FM_TR("block", "For each such pair, the two objects and the share that is covered."),
               .kinds = kind::any});
        }
    };

    Output run() const {
        std::vector<std::vector<Edge>> referenceShapes(references.size()), candidateShapes(candidates.size());
        Output output;
        for (const Pairing& pair :
             overlappingPairs(boxesOf(references, &Detection::box), boxesOf(candidates, &Detection::box))) {
            const Detection &reference = references[pair.first], &candidate = candidates[pair.second];
            std::vector<Edge>&covered = referenceShapes[pair.first], &covering = candidateShapes[pair.second];
            if (covered.empty()) covered = shapeOf(reference);
            if (covering.empty()) covering = shapeOf(candidate);
            const double share = std::min(sharedArea(covered, covering) / areaOf(covered), 1.0);
            if (!(share >= minOverlap)) continue;
            output.overlaps.emplace_back(Value::Object{{"reference_class", reference.className},
                                                       {"reference_confidence", reference.confidence},
                                                       {"candidate_class", candidate.className},
                                                       {"candidate_confidence", candidate.confidence},
                                                       {"overlap_ratio", share},
                                                       {"reference_detection_id", reference.id},
                                                       {"candidate_detection_id", candidate.id}});
        }
        return output;
    }
};

}  // namespace

void addOverlapAnalysis(BlockRegistry& registry) {
    addBlock<OverlapAnalysis>(
        registry,
        {.type = "roboflow_core/overlap_analysis",
         .title = FM_TR("block", "Overlap Analysis"),
         .help = FM_TR("block", "Measures how much of each object the objects of another set cover."),
         .aliases = "OverlapAnalysis"});
}

}  // namespace framemill::blocks

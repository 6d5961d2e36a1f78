#include <algorithm>
#include <cmath>
#include <limits>

#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

constexpr double unknown = std::numeric_limits<double>::quiet_NaN();

/// The point that stands for an object. A keypoint takes the place of the centre of mass among the anchors.
struct ReferencePoint {
    static constexpr Anchor keypoint = Anchor::CenterOfMass;
    static constexpr std::string_view choices =
        "CENTER|CENTER_LEFT|CENTER_RIGHT|TOP_LEFT|TOP_CENTER|TOP_RIGHT|BOTTOM_LEFT|BOTTOM_CENTER|BOTTOM_"
        "RIGHT|KEYPOINT";

    Anchor anchor = Anchor::Center;
    std::optional<std::string> keypointName;

    void check(const char* nameField) const {
        if (anchor == keypoint && keypointName.value_or("").empty())
            throw FieldError(nameField, "KEYPOINT needs the name of a keypoint.");
    }

    /// Unknown for a row that lacks the keypoint.
    PointF of(const Detection& row) const {
        if (anchor != keypoint) return anchorPoint(row, anchor);
        if (!row.keypoints)
            throw StepError("KEYPOINT needs keypoints. Use a keypoint model, or choose another point.");
        const auto found = std::ranges::find(*row.keypoints, *keypointName, &Keypoint::className);
        return found == row.keypoints->end() ? PointF{unknown, unknown} : found->position;
    }
};

struct NearestNeighbor {
    /// Targets this many pixels further than the nearest tie with it.
    static constexpr double tieDistance = 1;

    Detections queries;
    Detections targets;
    ReferencePoint queryPoint;
    ReferencePoint targetPoint;
    std::optional<int> maxDistance;

    void fields(Fields& f) {
        f("query_predictions", queries, {.help = FM_TR("block", "The objects to find a neighbour for.")});
        f("target_predictions", targets,
          {.help = FM_TR("block", "The objects to choose from. No object is its own neighbour.")});
        f("query_point", queryPoint.anchor,
          {.help = FM_TR("block", "The point of an object to measure from."),
           .choices = ReferencePoint::choices});
        f("target_point", targetPoint.anchor,
          {.help = FM_TR("block", "The point of a neighbour to measure to."),
           .choices = ReferencePoint::choices});
        f("query_keypoint_name", queryPoint.keypointName,
          {.help = FM_TR("block", "For KEYPOINT, the one to measure from.")});
        f("target_keypoint_name", targetPoint.keypointName,
          {.help = FM_TR("block", "For KEYPOINT, the one to measure to.")});
        f("max_distance", maxDistance,
          {.help = FM_TR("block", "How far away a neighbour may be, in pixels. If empty, any distance."),
           .min = 0});
    }

    struct Output {
        Detections queries;
        Detections matchedQueries;
        Detections matchedTargets;

        void fields(Fields& f) {
            f("query_predictions", queries,
              {.help = FM_TR("block", "The objects, each with the distance to its neighbour.")});
            f("matched_query_detections", matchedQueries,
              {.help = FM_TR("block", "Each object once for each of its nearest neighbours.")});
            f("matched_target_detections", matchedTargets,
              {.help = FM_TR("block", "Those neighbours, in the same order.")});
        }
    };

    void check(const Services&) const {
        queryPoint.check("query_keypoint_name");
        targetPoint.check("target_keypoint_name");
    }

    Output run() {
        std::vector<PointF> places(targets.size());
        std::ranges::transform(targets, places.begin(),
                               [&](const Detection& row) { return targetPoint.of(row); });
        std::vector<double> distances(targets.size());
        Output output;
        // These keep their sizes.
        if (queries.empty()) output.matchedQueries = queries;
        if (targets.empty()) output.matchedTargets = targets;
        for (Detection& query : queries) {
            const PointF from = queryPoint.of(query);
            double nearest = unknown;  // which results show as null
            for (size_t i = 0; i < targets.size(); ++i) {
                const double x = places[i].x - from.x, y = places[i].y - from.y,
                             distance = std::sqrt(x * x + y * y);
                distances[i] = (maxDistance && distance > *maxDistance) || targets[i].id == query.id
                                   ? unknown
                                   : distance;
                nearest = std::fmin(nearest, distances[i]);
            }
            query.attach("nearest_target_distance", nearest);
            for (size_t i = 0; i < targets.size(); ++i) {
                if (!(distances[i] <= nearest + tieDistance)) continue;
                output.matchedQueries.push_back(query);
                output.matchedTargets.push_back(targets[i]);
            }
        }
        output.queries = std::move(queries);
        return output;
    }
};

}  // namespace

void addDetectionsNearestNeighbor(BlockRegistry& registry) {
    addBlock<NearestNeighbor>(
        registry,
        {.type = "roboflow_core/detections_nearest_neighbor",
         .title = FM_TR("block", "Nearest Neighbor"),
         .help = FM_TR("block",
                       "Finds each object's nearest neighbour in another set, and the distance to it.")});
}

}  // namespace framemill::blocks

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/blocks/transform/shapes.h"
#include "engine/blocks/video/matching.h"
#include "engine/vision/box_index.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

using Group = std::vector<const Detection*>;

Box boxAround(const Rect& pixels) {
    return {double(pixels.x), double(pixels.y), double(pixels.right()), double(pixels.bottom())};
}

Box reachOf(const Detection& row) {
    return row.mask ? boxAround(row.mask->bounds()) : row.box;
}

double overlapOf(const Detection& first, const Detection& second) {
    if (!first.mask || !second.mask) return intersectionOverUnion(first.box, second.box);
    const int64_t shared = first.mask->intersected(*second.mask).area();
    return shared == 0 ? 0 : double(shared) / double(first.mask->area() + second.mask->area() - shared);
}

double meanDistance(const std::vector<Keypoint>& first, const std::vector<Keypoint>& second) {
    if (first.size() != second.size() || first.empty()) return INFINITY;
    double sum = 0;
    for (size_t i = 0; i < first.size(); ++i)
        sum += std::hypot(first[i].position.x - second[i].position.x,
                          first[i].position.y - second[i].position.y);
    return sum / double(first.size());
}

void uniteShapes(const Group& group, Detection& row) {
    for (const Detection* member : group) {
        row.box = row.box.united(member->box);
        if (member->mask) row.mask = row.mask ? row.mask->united(*member->mask) : *member->mask;
    }
    if (const Rect pixels = row.mask ? row.mask->tightBounds() : Rect(); !pixels.empty())
        row.box = boxAround(pixels);
}

void averagePoses(const Group& group, Detection& row) {
    const auto mean = [&](auto measure) {
        double sum = 0;
        for (const Detection* member : group) sum += measure(*member);
        return sum / double(group.size());
    };
    for (double Box::* side : {&Box::x1, &Box::y1, &Box::x2, &Box::y2})
        row.box.*side = mean([&](const Detection& member) { return member.box.*side; });
    for (size_t i = 0; i < row.keypoints->size(); ++i) {
        Keypoint& point = (*row.keypoints)[i];
        point.confidence = mean([&](const Detection& member) { return (*member.keypoints)[i].confidence; });
        for (double PointF::* axis : {&PointF::x, &PointF::y})
            point.position.*axis =
                mean([&](const Detection& member) { return (*member.keypoints)[i].position.*axis; });
    }
}

struct ListRollup {
    enum class Strategy { Max, Mean, Min };

    Detections parents;
    std::vector<Detections> children;
    Strategy strategy = Strategy::Max;
    double overlapThreshold = 0;
    double keypointDistance = 10;

    void fields(Fields& f) {
        f("parent_detection", parents, {.help = FM_TR("block", "The objects that the crops were cut from.")});
        f("child_detections", children,
          {.help = FM_TR("block", "What was found in each crop, as a list from Dimension Collapse.")});
        f("confidence_strategy", strategy,
          {.help = FM_TR("block", "Which confidence a merged object gets."),
           .kinds = kind::string | kind::list,
           .choices = "max|mean|min"});
        f("overlap_threshold", overlapThreshold,
          {.help =
               FM_TR("block",
                     "How much objects of one class must overlap to merge. With 0, any overlap is enough."),
           .min = 0,
           .max = 1});
        f("keypoint_merge_threshold", keypointDistance,
          {.help = FM_TR("block", "Poses merge if their points are on average nearer than this, in pixels."),
           .min = 0});
    }

    struct Output {
        Detections rolledUp;
        std::vector<std::vector<PointF>> cropZones;

        void fields(Fields& f) {
            f("rolled_up_detections", rolledUp,
              {.help = FM_TR("block", "The crops' objects, in the coordinates of the whole image.")});
            f("crop_zones", cropZones, {.help = FM_TR("block", "The four corners of each crop.")});
        }
    };

    Output run(Call& call) {
        if (parents.empty() || children.size() != parents.size())
            throw StepError(
                fmt::format("there are {} parent detections and results for {} crops. Each parent "
                            "needs one, so cut the crops from these very detections.",
                            parents.size(), children.size()));
        Output output;
        for (const Detection& parent : parents) output.cropZones.push_back(cornersOf(parent.box));
        for (const Detections& rows : movedRowsByClass())
            for (const Group& group : rows.front().keypoints ? nearPoses(rows) : connectedShapes(rows))
                output.rolledUp.push_back(merged(group, call.newId()));
        return output;
    }

    /// Classes come in order of first appearance.
    std::vector<Detections> movedRowsByClass() {
        std::shared_ptr<Provenance> provenance;
        if (const auto& ofParents = parents.front().provenance) {
            provenance = std::make_shared<Provenance>(*ofParents);
            provenance->imageSize = provenance->root.size;
        }
        std::vector<Detections> classes;
        for (size_t i = 0; i < parents.size(); ++i) {
            for (Detection& row : children[i]) {
                row.translate({truncateToInt(parents[i].box.x1), truncateToInt(parents[i].box.y1)});
                row.provenance = provenance;
                if (provenance) row.clipMask(provenance->imageSize);
                const auto found = std::ranges::find(
                    classes, row.classId, [](const Detections& rows) { return rows.front().classId; });
                (found == classes.end() ? classes.emplace_back() : *found).push_back(std::move(row));
            }
        }
        return classes;
    }

    bool areLinked(const Detection& first, const Detection& second) const {
        const double overlap = overlapOf(first, second);
        return overlap > 0 && overlap >= overlapThreshold;
    }

    std::vector<Group> connectedShapes(const Detections& rows) const {
        const BoxIndex index(boxesOf(rows, reachOf));
        std::vector<bool> isGrouped(rows.size());
        std::vector<Group> groups;
        for (size_t seed = 0; seed < rows.size(); ++seed) {
            if (isGrouped[seed]) continue;
            isGrouped[seed] = true;
            Group& group = groups.emplace_back(Group{&rows[seed]});
            for (size_t next = 0; next < group.size(); ++next) {
                for (const int i : index.overlapping(reachOf(*group[next]))) {
                    if (isGrouped[i] || !areLinked(*group[next], rows[i])) continue;
                    isGrouped[i] = true;
                    group.push_back(&rows[i]);
                }
            }
        }
        return groups;
    }

    std::vector<Group> nearPoses(const Detections& rows) const {
        std::vector<Group> groups;
        for (const Detection& row : rows) {
            const auto found = std::ranges::find_if(groups, [&](const Group& group) {
                const auto& leader = group.front()->keypoints;
                return leader && row.keypoints && meanDistance(*leader, *row.keypoints) < keypointDistance;
            });
            (found == groups.end() ? groups.emplace_back() : *found).push_back(&row);
        }
        return groups;
    }

    Detection merged(const Group& group, std::string id) const {
        const Detection& first = *group.front();
        Detection row{first.box,       confidenceOf(group), first.classId,
                      first.className, std::move(id),       first.provenance};
        row.ownToInput = first.ownToInput;
        for (const Detection* member : group) row.deriveFrom(*member);
        row.keypoints = first.keypoints;
        row.keypoints ? averagePoses(group, row) : uniteShapes(group, row);
        return row;
    }

    double confidenceOf(const Group& group) const {
        const auto [least, most] = std::ranges::minmax(group, {}, &Detection::confidence);
        if (strategy != Strategy::Mean) return (strategy == Strategy::Max ? most : least)->confidence;
        double sum = 0;
        for (const Detection* member : group) sum += member->confidence;
        return sum / double(group.size());
    }
};

}  // namespace

void addDetectionsListRollup(BlockRegistry& registry) {
    addBlock<ListRollup>(
        registry,
        {.type = "roboflow_core/detections_list_rollup",
         .title = FM_TR("block", "Detections List Roll-Up"),
         .help =
             FM_TR("block", "Moves the objects found in crops back onto the image, and merges duplicates."),
         .aliases = "DetectionsListRollUp"});
}

}  // namespace framemill::blocks

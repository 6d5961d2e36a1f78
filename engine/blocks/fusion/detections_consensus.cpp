#include <algorithm>
#include <numeric>
#include <unordered_set>

#include "engine/blocks/video/matching.h"
#include "engine/vision/box_index.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

enum class Aggregation { Average, Max, Min };
enum class MaskAggregation { Union, Intersection, Max, Min };
constexpr std::string_view aggregationChoices = "average|max|min";

using Group = std::vector<const Detection*>;
using Ids = std::unordered_set<std::string_view>;

/// The first member with the greatest, or the least, `measure`.
template <class Measure>
const Detection& extreme(const Group& group, bool greatest, Measure measure) {
    return **(greatest ? std::ranges::max_element(group, {}, measure)
                       : std::ranges::min_element(group, {}, measure));
}

double confidenceOf(const Group& group, Aggregation mode) {
    if (mode != Aggregation::Average)
        return extreme(group, mode == Aggregation::Max, &Detection::confidence).confidence;
    double sum = 0;
    for (const Detection* row : group) sum += row->confidence;
    return sum / double(group.size());
}

const Detection& classGiver(const Group& group, Aggregation mode) {
    if (mode != Aggregation::Average) return extreme(group, mode == Aggregation::Max, &Detection::confidence);
    return extreme(group, true, [&](const Detection* row) {
        return std::ranges::count(group, row->className, &Detection::className);
    });
}

Box boxOf(const Group& group, Aggregation mode) {
    if (mode != Aggregation::Average)
        return extreme(group, mode == Aggregation::Max, [](const Detection* row) { return row->box.area(); })
            .box;
    Box sum;
    for (const Detection* row : group)
        sum = {sum.x1 + row->box.x1, sum.y1 + row->box.y1, sum.x2 + row->box.x2, sum.y2 + row->box.y2};
    const auto count = double(group.size());
    return {sum.x1 / count, sum.y1 / count, sum.x2 / count, sum.y2 / count};
}

/// A member without a mask counts as a blank one.
Mask maskOf(const Group& group, MaskAggregation mode) {
    const auto maskOrBlank = [](const Detection* row) { return row->mask.value_or(Mask()); };
    if (mode == MaskAggregation::Max || mode == MaskAggregation::Min)
        return maskOrBlank(&extreme(group, mode == MaskAggregation::Max,
                                    [&](const Detection* row) { return maskOrBlank(row).area(); }));
    return std::accumulate(group.begin() + 1, group.end(), maskOrBlank(group.front()),
                           [&](const Mask& mask, const Detection* row) {
                               return mode == MaskAggregation::Union ? mask.united(maskOrBlank(row))
                                                                     : mask.intersected(maskOrBlank(row));
                           });
}

struct Consensus {
    std::vector<Detections> sources;
    int requiredVotes = 1;
    bool isClassAware = true;
    double iouThreshold = 0.3;
    double minConfidence = 0;
    std::optional<std::vector<std::string>> classes;
    Value requiredObjects;
    Aggregation presenceMode = Aggregation::Max;
    Aggregation confidenceMode = Aggregation::Average;
    Aggregation boxMode = Aggregation::Average;
    MaskAggregation maskMode = MaskAggregation::Union;

    void fields(Fields& f) {
        f("predictions_batches", sources,
          {.help = FM_TR("block", "The objects that each of the models found."), .alias = "predictions"});
        f("required_votes", requiredVotes,
          {.help = FM_TR("block", "How many models must find an object. With 1, all objects are kept."),
           .required = true,
           .min = 1});
        f("class_aware", isClassAware, {.help = FM_TR("block", "The models must also agree on the class.")});
        f("iou_threshold", iouThreshold,
          {.help = FM_TR("block", "How much two boxes must overlap to be the same object."),
           .min = 0,
           .max = 1});
        f("confidence", minConfidence,
          {.help = FM_TR("block", "The lowest confidence that an agreed object may have."),
           .min = 0,
           .max = 1});
        f("classes_to_consider", classes,
          {.help = FM_TR("block", "Only these classes vote. If empty, all do.")});
        f("required_objects", requiredObjects,
          {.help = FM_TR("block", "How many objects count as present: a number, or a number for each class."),
           .kinds = kind::number | kind::dictionary});
        f("presence_confidence_aggregation", presenceMode,
          {.help = FM_TR("block", "How the objects' confidences become the presence confidence."),
           .supply = Supply::Literal,
           .choices = aggregationChoices});
        f("detections_merge_confidence_aggregation", confidenceMode,
          {.help = FM_TR("block", "How the votes' confidences and classes become the object's."),
           .supply = Supply::Literal,
           .choices = aggregationChoices});
        f("detections_merge_coordinates_aggregation", boxMode,
          {.help = FM_TR("block", "Which box the object gets: the average, the largest or the smallest."),
           .supply = Supply::Literal,
           .choices = aggregationChoices});
        f("detections_merge_mask_aggregation", maskMode,
          {.help = FM_TR("block",
                         "Which mask it gets: all together, what they share, the largest or the smallest."),
           .supply = Supply::Literal,
           .choices = "union|intersection|max|min"});
    }

    struct Output {
        Detections predictions;
        bool isPresent = false;
        Named<double> presenceConfidence;

        void fields(Fields& f) {
            f("predictions", predictions, {.help = FM_TR("block", "The objects that enough models found.")});
            f("object_present", isPresent,
              {.help = FM_TR("block", "Whether there are enough of them."),
               .kinds = kind::boolean | kind::dictionary});
            f("presence_confidence", presenceConfidence,
              {.help = FM_TR("block", "If so, a confidence for each class."),
               .kinds = kind::number | kind::dictionary});
        }
    };

    void check(const Services&) const {
        try {
            if (std::ranges::any_of(quotas(), [](const auto& quota) { return quota.second < 1; }))
                requiredObjects.throwExpected("numbers of at least 1");
        } catch (const StepError& error) {
            throw FieldError("required_objects", error.what());
        }
    }

    Output run(Call& call) {
        requireOneImage();
        if (classes && !classes->empty())
            for (Detections& rows : sources)
                std::erase_if(rows, [&](const Detection& row) {
                    return std::ranges::count(*classes, row.className) == 0;
                });
        Output output{agreedRows(call)};
        output.isPresent = isPresent(output.predictions);
        if (output.isPresent) output.presenceConfidence = presenceConfidences(output.predictions);
        return output;
    }

    void requireOneImage() const {
        const std::string* parentId = nullptr;
        for (const Detections& rows : sources) {
            for (const Detection& row : rows) {
                if (!row.provenance) continue;
                if (parentId && *parentId != row.provenance->parent.id)
                    throw StepError(
                        "the detections come from different images or crops. Run all models on the same "
                        "image.");
                parentId = &row.provenance->parent.id;
            }
        }
    }

    Detections agreedRows(Call& call) const {
        std::vector<BoxIndex> indices;
        indices.reserve(sources.size());
        for (const Detections& rows : sources) indices.emplace_back(boxesOf(rows, &Detection::box));
        Ids voted;
        Detections agreed;
        for (size_t proposer = 0; proposer < sources.size(); ++proposer) {
            for (const Detection& row : sources[proposer]) {
                if (voted.contains(row.id)) continue;
                Group group{&row};
                for (size_t i = 0; i < sources.size(); ++i)
                    if (i != proposer) addPartner(group, sources[i], indices[i], voted);
                if (std::ssize(group) < requiredVotes || confidenceOf(group, confidenceMode) < minConfidence)
                    continue;
                agreed.push_back(merged(group, call.newId()));
                if (agreed.back().mask.has_value() != agreed.front().mask.has_value())
                    throw StepError("only some of the agreed objects have masks. Use models of one kind.");
                for (const Detection* member : group) voted.insert(member->id);
            }
        }
        return agreed;
    }

    /// Adds the row that overlaps the group's first most, if one does so enough and has not voted.
    void addPartner(Group& group, const Detections& rows, const BoxIndex& index, const Ids& voted) const {
        const Detection &leader = *group.front(), *best = nullptr;
        double bestOverlap = iouThreshold;
        for (const int i : index.overlapping(leader.box)) {
            if (voted.contains(rows[i].id) || (isClassAware && rows[i].className != leader.className))
                continue;
            // In Roboflow's single precision, an IoU of exactly 3/10 exceeds 0.3.
            if (const auto overlap = float(intersectionOverUnion(leader.box, rows[i].box));
                overlap > bestOverlap) {
                bestOverlap = overlap;
                best = &rows[i];
            }
        }
        if (best) group.push_back(best);
    }

    Detection merged(const Group& group, std::string id) const {
        const Detection& giver = classGiver(group, confidenceMode);
        Detection row{boxOf(group, boxMode), confidenceOf(group, confidenceMode),
                      giver.classId,         giver.className,
                      std::move(id),         group.front()->provenance};
        row.ownToInput = group.front()->ownToInput;
        for (const Detection* member : group) row.deriveFrom(*member);
        if (std::ranges::none_of(group, [](const Detection* member) { return member->mask.has_value(); }))
            return row;
        row.mask = maskOf(group, maskMode);
        const Rect pixels = row.mask->tightBounds();
        row.box = pixels.empty() ? Box() : Box(pixels.x, pixels.y, pixels.right() - 1, pixels.bottom() - 1);
        return row;
    }

    /// The least number of objects by class; one number for all has no name.
    Named<int64_t> quotas() const {
        if (requiredObjects.isNull()) return {};
        if (requiredObjects.is(Value::Type::Object)) return Codec<Named<int64_t>>::decode(requiredObjects);
        return {{"", Codec<int64_t>::decode(requiredObjects)}};
    }

    bool isPresent(const Detections& rows) const {
        const bool isByClass = isClassAware && requiredObjects.is(Value::Type::Object);
        double total = 0;
        for (const auto& [className, least] : quotas()) {
            if (isByClass && std::ranges::count(rows, className, &Detection::className) < least) return false;
            total += double(least);
        }
        return !rows.empty() && double(rows.size()) >= total;
    }

    Named<double> presenceConfidences(const Detections& rows) const {
        Named<Group> groups;
        for (const Detection& row : rows) {
            const std::string name = isClassAware ? row.className : "any_object";
            const auto found = std::ranges::find(groups, name, &Named<Group>::value_type::first);
            (found == groups.end() ? groups.emplace_back(name, Group()) : *found).second.push_back(&row);
        }
        Named<double> confidences;
        for (const auto& [name, group] : groups)
            confidences.emplace_back(name, confidenceOf(group, presenceMode));
        return confidences;
    }
};

}  // namespace

void addDetectionsConsensus(BlockRegistry& registry) {
    addBlock<Consensus>(
        registry,
        {.type = "roboflow_core/detections_consensus",
         .title = FM_TR("block", "Detections Consensus"),
         .help = FM_TR("block",
                       "Joins the results of several models, keeping the objects that enough of them found."),
         .aliases = "DetectionsConsensus",
         .hasScalarSettings = true});
}

}  // namespace framemill::blocks

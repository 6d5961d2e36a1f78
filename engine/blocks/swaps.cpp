#include "engine/blocks/swaps.h"

#include <algorithm>

#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/wiring.h"

namespace framemill::blocks {
namespace {

constexpr const char* ownTracker = "framemill/tracker@v1";

EntryId idOfStep(const Value& step) {
    return {Problem::Place::Step, textMember(step, "name")};
}

bool isOfType(const WorkflowDraft& draft, const Value& step, std::string_view type) {
    const BlockType* block = draft.blockOf(step);
    return block && block->info.type == type;
}

/// The steps and outputs that read it.
Value::List readersOfStep(const WorkflowDraft& draft, const Value& step) {
    Value::List readers;
    for (const Link& link : linksOf(draft))
        if (link.from == idOfStep(step)) readers.push_back(draft.entry(link.to));
    return readers;
}

/// The selector of the step's picture, or else of the one that its detections were found on.
std::string pictureBehind(const WorkflowDraft& draft, Value step) {
    while (const BlockType* block = draft.blockOf(step)) {
        if (std::string image = dataSelectorOf(*block, step, kind::image); !image.empty()) return image;
        const std::optional<Selector> source = selectorIn(dataSelectorOf(*block, step, kind::detections));
        step = source ? draft.entry(EntryId::of(*source)) : Value();
    }
    return "";
}

/// Of the old block's settings, it keeps those that the new one has, unless they are `redefined` there.
void replaceBlock(WorkflowDraft& draft, const Value& step, const char* type, Swap& swap,
                  std::initializer_list<std::string_view> redefined = {}) {
    const EntryId id = idOfStep(step);
    const BlockType &old = *draft.blockOf(step), &ours = *draft.blocks().find(type);
    for (const std::string& ignored : old.ignoredFields) draft.set(id, ignored, std::nullopt);
    for (const FieldInfo& field : old.fields) {
        const bool isKept = std::ranges::count(ours.fields, field.name, &FieldInfo::name) > 0 &&
                            std::ranges::count(redefined, field.name) == 0;
        if (isKept || !step.find(field.name)) continue;
        draft.set(id, field.name, std::nullopt);
        if (!field.traits().isData) swap.droppedFields.push_back(id.name + '.' + field.name);
    }
    // Older versions take a video's metadata instead.
    if (dataSelectorOf(old, step, kind::image).empty()) draft.set(id, "image", pictureBehind(draft, step));
    draft.set(id, "type", Value(type));
    swap.steps.push_back(id.name);
}

/// Empty unless all that comes of its slices ends in stitches onto the sliced picture.
Value::List stitchesBehind(const WorkflowDraft& draft, const Value& slicer) {
    Value::List stitches;
    for (const Value& model : readersOfStep(draft, slicer)) {
        const BlockType* block = draft.blockOf(model);
        if (!block || !block->field(FieldRole::ModelId)) return {};
        for (const Value& stitch : readersOfStep(draft, model)) {
            if (!isOfType(draft, stitch, "roboflow_core/detections_stitch") ||
                pictureBehind(draft, stitch) != pictureBehind(draft, slicer))
                return {};
            stitches.push_back(stitch);
        }
    }
    return stitches;
}

}  // namespace

Swap swapSlicing(WorkflowDraft& draft) {
    Swap swap;
    for (const Value& step : draft.entries(Problem::Place::Step)) {
        if (!isOfType(draft, step, "roboflow_core/image_slicer")) continue;
        const Value::List stitches = stitchesBehind(draft, step);
        if (!stitches.empty()) replaceBlock(draft, step, "framemill/slicer@v1", swap);
        for (const Value& stitch : stitches)
            replaceBlock(draft, stitch, "framemill/stitch@v1", swap,
                         {"overlap_filtering_strategy", "iou_threshold"});
    }
    return swap;
}

Swap swapTracking(WorkflowDraft& draft) {
    Swap swap;
    for (const Value& step : draft.entries(Problem::Place::Step)) {
        const BlockType* block = draft.blockOf(step);
        if (block && block->info.isTracker && block->name != ownTracker)
            replaceBlock(draft, step, ownTracker, swap);
        else if (isOfType(draft, step, "roboflow_core/line_counter"))
            replaceBlock(draft, step, "framemill/crossing_counter@v1", swap);
    }
    return swap;
}

TrackingRates trackingRatesOf(const BlockType& tracker) {
    // Roboflow's pair boxes by overlap, and miscount at 15.
    return tracker.name == ownTracker ? TrackingRates{5, 5} : TrackingRates{24, 30};
}

bool settlesClasses(const BlockType& block) {
    return block.name == ownTracker;
}

}  // namespace framemill::blocks

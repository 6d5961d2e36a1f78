#include "engine/blocks/migrations/changed_blocks.h"

#include <algorithm>

namespace framemill::blocks {
namespace {

/// What else must hold for a block's change to show.
enum class Showing { Always, WithMasks };

struct ChangedBlock {
    std::string_view type;
    Showing showing = Showing::Always;
    int firstVersion = 1;
};

constexpr ChangedBlock changedBlocks[] = {
    {"roboflow_core/blur_visualization", Showing::WithMasks},
    {"roboflow_core/byte_tracker"},
    {"roboflow_core/detections_stitch", Showing::WithMasks},
    {"roboflow_core/halo_visualization", Showing::Always, 2},
    {"roboflow_core/icon_visualization"},
    {"roboflow_core/keypoint_visualization"},
    {"roboflow_core/line_counter"},
    {"roboflow_core/pixelate_visualization"},
    {"roboflow_core/time_in_zone"},
};

/// Steps that pass detections on declare boxes too.
bool makesMasks(const Workflow& workflow) {
    return std::ranges::any_of(workflow.columns, [](const Workflow::Column& column) {
        return (column.kinds & (kind::masks | kind::runLengthMasks)) != 0 &&
               (column.kinds & kind::boxes) == 0;
    });
}

bool hasChanged(const Workflow::Step& step, const Workflow& workflow) {
    const auto* block = std::ranges::find(changedBlocks, step.type->info.type, &ChangedBlock::type);
    return block != std::end(changedBlocks) && step.type->version >= block->firstVersion &&
           (block->showing == Showing::Always || makesMasks(workflow));
}

bool onlyDraws(const Workflow::Step& step) {
    return step.type->family == "visual";
}

bool readsFrom(const Workflow::Step& reader, const Workflow::Step& step) {
    for (const Workflow::Binding& binding : reader.bindings)
        for (const Workflow::Binding::Source& source : binding.sources)
            if (source.column >= step.firstColumn &&
                source.column < step.firstColumn + std::ssize(step.outputNames))
                return true;
    return false;
}

}  // namespace

std::string stepChangedSinceFirstRelease(const Workflow& workflow, bool savesPictures) {
    // From the last step back, those whose results reach a row or a file.
    std::vector<const Workflow::Step*> showing;
    for (auto step = workflow.steps.rbegin(); step != workflow.steps.rend(); ++step) {
        const auto looksAtIt = [&](const Workflow::Step* later) { return readsFrom(*later, *step); };
        if (onlyDraws(*step) && !savesPictures && std::ranges::none_of(showing, looksAtIt)) continue;
        if (hasChanged(*step, workflow)) return step->name;
        showing.push_back(&*step);
    }
    return "";
}

}  // namespace framemill::blocks

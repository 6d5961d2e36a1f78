#include "engine/results/frame_trace.h"

#include <algorithm>
#include <functional>

namespace framemill::results {
namespace {

using Step = Workflow::Step;
using FieldTest = std::function<bool(const FieldInfo&)>;

bool is(const Step& step, std::string_view block) {
    const std::string_view type = step.type->info.type;
    return type.substr(type.find('/') + 1) == block;
}

bool isBound(const Step& step, std::string_view field) {
    return std::ranges::any_of(step.bindings, [&](const auto& bound) { return bound.field->name == field; });
}

/// Any block of the family `transform` is taken to, so that a new one is refused rather than misplaced.
bool movesPixels(const Step& step) {
    if (is(step, "perspective_correction"))
        return isBound(step, "warp_image") || settingOf(step, "warp_image").asBoolean();
    return step.type->family == "transform" || isCut(step) || is(step, "auto_rotate_on_edges");
}

CoordinateFrames blocked(std::string obstacle) {
    return {{.obstacle = std::move(obstacle)}};
}

void add(CoordinateFrames& frames, CoordinateFrame frame) {
    // Branches that meet again and again would double the number each time.
    constexpr size_t mostFrames = 32;
    if (std::ranges::count(frames, frame) > 0) return;
    frames.push_back(std::move(frame));
    if (frames.size() > mostFrames) frames = blocked("they come from too many different pictures.");
}

CoordinateFrames combined(
    const CoordinateFrames& firsts, const CoordinateFrames& seconds,
    const std::function<CoordinateFrame(CoordinateFrame, const CoordinateFrame&)>& combine) {
    CoordinateFrames frames;
    for (const CoordinateFrame& first : firsts)
        for (const CoordinateFrame& second : seconds)
            add(frames, !first.obstacle.empty()    ? first
                        : !second.obstacle.empty() ? second
                                                   : combine(first, second));
    return frames;
}

/// Undoes the latest cut, as Detections Stitch and Roll-Up do: by its offset alone.
CoordinateFrame uncut(CoordinateFrame frame, const Step& joiner) {
    const PictureHistory cuts = cutsOf(frame.recorded);
    if (cuts.empty()) return frame;
    if (frame.isMixed || frame.view != frame.recorded)
        return {.obstacle = "'" + joiner.name + "' moves them by the offset of another crop than their own."};
    if (frame.view.back() != cuts.back())
        return {.obstacle = changedAfterCut(*frame.view.back(), *cuts.back())};
    frame.view.pop_back();
    return frame;
}

class Tracer {
public:
    explicit Tracer(const Workflow& workflow) : m_workflow(workflow), m_columns(workflow.columns.size()) {
        for (const Workflow::Input& input : workflow.inputs)
            if (input.type == Workflow::Input::Type::Image)
                m_columns[input.column].images = {CoordinateFrame()};
    }

    std::vector<ColumnFrames> trace() {
        traceSteps();
        // Cache Get may give what a later step stored on the frame before.
        if (!m_cached.images.empty() || !m_cached.detections.empty()) traceSteps();
        return std::move(m_columns);
    }

private:
    void traceSteps() {
        for (const Step& step : m_workflow.steps) {
            if (step.type->shape == BlockShape::Gate) continue;
            for (int i = 0; i < std::ssize(step.outputNames); ++i)
                m_columns[step.firstColumn + i] =
                    outputOf(step, m_workflow.columns[step.firstColumn + i].kinds);
            if (is(step, "cache_set")) join(m_cached, m_columns[step.firstColumn]);
        }
    }

    static void join(ColumnFrames& into, const ColumnFrames& more) {
        for (const CoordinateFrame& frame : more.images) add(into.images, frame);
        for (const CoordinateFrame& frame : more.detections) add(into.detections, frame);
    }

    ColumnFrames inputsOf(const Step& step, const FieldTest& counts) const {
        ColumnFrames frames;
        for (const Workflow::Binding& binding : step.bindings)
            if (counts(*binding.field))
                for (const Workflow::Binding::Source& source : binding.sources)
                    join(frames, m_columns[source.column]);
        return frames;
    }

    ColumnFrames inputOf(const Step& step, std::string_view name) const {
        return inputsOf(step, [&](const FieldInfo& field) { return field.name == name; });
    }

    /// A block's first image is the one that it works on; a second is an icon or a template.
    CoordinateFrames pictureOf(const Step& step) const {
        for (const FieldInfo& field : step.type->fields)
            if (field.traits().isData && field.kinds() == kind::image)
                return inputOf(step, field.name).images;
        return {};
    }

    ColumnFrames outputOf(const Step& step, Kinds kinds) const {
        if (is(step, "cache_get")) return m_cached;
        if (kinds == kind::any || (kinds & (kind::list | kind::dictionary)) != 0)
            return inputsOf(step, [](const FieldInfo& field) {
                return field.kinds() == kind::any || field.elementKinds() == kind::any;
            });
        if ((kinds & kind::image) != 0) return {.images = imagesFrom(step)};
        if ((kinds & (kind::detections | kind::runLengthMasks)) != 0)
            return {.detections = detectionsFrom(step, kinds)};
        return {};
    }

    CoordinateFrames imagesFrom(const Step& step) const {
        CoordinateFrames frames = pictureOf(step);
        if (frames.empty() || is(step, "stitch_images"))
            return blocked("they were found in a new picture, which '" + step.name + "' made.");
        if (!movesPixels(step)) return frames;
        for (CoordinateFrame& frame : frames) {
            frame.view.push_back(&step);
            frame.recorded = frame.view;
        }
        return frames;
    }

    CoordinateFrames detectionsFrom(const Step& step, Kinds kinds) const {
        if (is(step, "detections_stitch")) return stitched(step);
        if (is(step, "detections_list_rollup")) return rolledUp(step);
        if (is(step, "dynamic_crop") || is(step, "perspective_correction"))
            return blocked("'" + step.name +
                           "' moves them into a view of its own. Output them as they were " +
                           "before that step.");
        CoordinateFrames frames =
            inputsOf(step, [](const FieldInfo& field) { return field.traits().isData; }).detections;
        const bool findsThem = frames.empty();
        if (findsThem) frames = pictureOf(step);
        const bool mixes = !findsThem && joinsDifferentFrames(step);
        for (CoordinateFrame& frame : frames) {
            frame.isMixed |= mixes;
            if (findsThem) frame.hasMasks = (kinds & (kind::masks | kind::runLengthMasks)) != 0;
            if (is(step, "detections_merge")) frame = {.view = frame.view, .obstacle = frame.obstacle};
        }
        return frames;
    }

    bool joinsDifferentFrames(const Step& step) const {
        std::vector<PictureHistory> records;
        int sets = 0;
        for (const Workflow::Binding& binding : step.bindings)
            for (const Workflow::Binding::Source& source : binding.sources) {
                const CoordinateFrames& frames = m_columns[source.column].detections;
                if (!binding.field->traits().isData || frames.empty()) continue;
                ++sets;
                for (const CoordinateFrame& frame : frames) records.push_back(cutsOf(frame.recorded));
            }
        return sets > 1 && std::ranges::adjacent_find(records, std::not_equal_to()) != records.end();
    }

    CoordinateFrames stitched(const Step& step) const {
        return combined(inputOf(step, "predictions").detections, pictureOf(step),
                        [&](CoordinateFrame child, const CoordinateFrame& reference) {
                            child = uncut(std::move(child), step);
                            if (child.obstacle.empty() && child.hasMasks && child.view != reference.view)
                                child.obstacle =
                                    "'" + step.name + "' cuts their masks to another picture " +
                                    "than the one that was cut up. Make that its reference_image.";
                            child.recorded = reference.view;
                            return child;
                        });
    }

    CoordinateFrames rolledUp(const Step& step) const {
        return combined(inputOf(step, "child_detections").detections,
                        inputOf(step, "parent_detection").detections,
                        [&](CoordinateFrame child, const CoordinateFrame& parent) {
                            child = uncut(std::move(child), step);
                            if (child.obstacle.empty() && child.view != parent.view)
                                child.obstacle = "the crops and the parents of '" + step.name +
                                                 "' come from different pictures.";
                            child.recorded = parent.recorded;
                            child.isMixed = parent.isMixed;
                            return child;
                        });
    }

    const Workflow& m_workflow;
    std::vector<ColumnFrames> m_columns;
    ColumnFrames m_cached;
};

}  // namespace

std::vector<ColumnFrames> traceFrames(const Workflow& workflow) {
    return Tracer(workflow).trace();
}

bool isCut(const Step& step) {
    return is(step, "image_slicer") || is(step, "dynamic_crop") || is(step, "absolute_static_crop") ||
           is(step, "relative_statoic_crop");
}

bool isResize(const Step& step) {
    return is(step, "image_preprocessing") && settingOf(step, "task_type").asString() == "resize";
}

bool isFixed(const Step& step) {
    if (std::ranges::any_of(step.bindings, [](const auto& bound) { return !bound.field->traits().isData; }))
        return false;
    if (is(step, "perspective_correction"))
        return settingOf(step, "extend_perspective_polygon_by_detections_anchor").asString().empty();
    return is(step, "image_preprocessing") || is(step, "absolute_static_crop") ||
           is(step, "relative_statoic_crop");
}

PictureHistory cutsOf(PictureHistory view) {
    std::erase_if(view, [](const Step* step) { return !isCut(*step); });
    return view;
}

Value settingOf(const Step& step, std::string_view field) {
    return std::ranges::find(step.type->fields, field, &FieldInfo::name)->take(step.block->clone()->fields());
}

std::string changedAfterCut(const Step& change, const Step& cut) {
    return "the step '" + change.name + "' changes the pieces that '" + cut.name +
           "' cuts, and the rows do not say how. Give the model the pieces as they are: it resizes them "
           "itself.";
}

}  // namespace framemill::results

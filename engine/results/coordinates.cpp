#include "engine/results/coordinates.h"

#include <algorithm>
#include <ranges>

#include "engine/base/errors.h"
#include "engine/blocks/blocks.h"
#include "engine/jobs/prepared_job.h"
#include "engine/results/frame_trace.h"
#include "engine/workflow/compiler.h"
#include "engine/workflow/json.h"

namespace framemill::results {
namespace {

Value unknown(const std::string& reason) {
    return Value::Object{{"unknown", reason}};
}

Value describeChange(const Workflow::Step& step) {
    Value::Object change{{"type", std::string(step.type->info.type)}};
    for (const FieldInfo& field : step.type->fields)
        if (!field.traits().isData) change.emplace_back(field.name, settingOf(step, field.name));
    return change;
}

Value describeObstacle(const Workflow::Step& step, const PictureHistory& changes) {
    if (!isCut(step))
        return unknown("the step '" + step.name + "' changes each picture in a way of its own.");
    if (isCut(*changes.back()))
        return unknown("the rows do not say where '" + step.name +
                       "' cut the picture. Stitch what was found in its pieces first.");
    return unknown(changedAfterCut(*changes.back(), step));
}

Value describeFrame(const CoordinateFrame& frame, bool movesToRoot) {
    if (!frame.obstacle.empty()) return unknown(frame.obstacle);
    const PictureHistory recordedCuts = cutsOf(frame.recorded);
    const bool hasOffsets = recordedCuts == cutsOf(frame.view);
    if (!hasOffsets && !recordedCuts.empty())
        return unknown("they were stitched onto another picture than the one that was cut up.");

    // The offsets in the rows undo the last cuts, wherever those were.
    PictureHistory changes = frame.view;
    while (hasOffsets && !changes.empty() && isCut(*changes.back())) changes.pop_back();
    if (movesToRoot && !recordedCuts.empty() && frame.isMixed)
        return unknown(
            "it joins the detections of different crops, and all were moved by the offset of one. Give the "
            "output \"coordinates_system\": \"own\".");
    if (changes.empty()) return {};

    const bool isStretched = frame.recorded == frame.view &&
                             std::ranges::all_of(changes, [](const auto* step) { return isResize(*step); });
    const auto varying = std::ranges::find_if(changes, [](const auto* step) { return !isFixed(*step); });
    if (varying != changes.end())
        return isStretched ? Value::Object{{"stretched", true}} : describeObstacle(**varying, changes);
    if (movesToRoot && frame.hasMasks && hasOffsets && !cutsOf(changes).empty())
        return unknown(
            "its masks were moved without undoing '" + changes.back()->name +
            "', and cut off at the picture's edge. Give the output \"coordinates_system\": \"own\".");

    Value::List described;
    for (const Workflow::Step* step : changes) described.push_back(describeChange(*step));
    return Value::Object{
        {"stretched", isStretched}, {"has_crop_offsets", hasOffsets}, {"changes", std::move(described)}};
}

/// A row does not say which of the frames it is in, so they must agree.
Value describeFrames(const CoordinateFrames& frames, bool movesToRoot) {
    std::optional<Value> shared;
    for (const CoordinateFrame& frame : frames) {
        Value described = describeFrame(frame, movesToRoot);
        if (described.find("unknown")) return described;
        if (shared && toJson(*shared) != toJson(described))
            return unknown("they come from pictures that were changed in different ways. Output each apart.");
        shared = std::move(described);
    }
    return shared.value_or(Value());
}

Workflow compileWithoutModels(const jobs::JobSettings& settings) {
    CompileOptions options{.parameters = parseJson(settings.parameters).asObject(),
                           .services = {.allowNetwork = true}};
    for (const auto& [input, key] : settings.metadataMapping) options.perItemInputs.push_back(input);
    return compileWorkflow(parseJson(settings.definition), blocks::builtInBlocks(), options);
}

}  // namespace

Value describeCoordinates(const jobs::JobSettings& settings) try {
    const Workflow workflow = compileWithoutModels(settings);
    const std::vector<ColumnFrames> columns = traceFrames(workflow);
    Value::Object described;
    for (const media::MediaKind kind : {media::MediaKind::Image, media::MediaKind::Video}) {
        const std::vector<std::string> keys = jobs::outputKeys(workflow, kind);
        for (size_t i = 0; i < keys.size(); ++i) {
            const Workflow::Output& output = workflow.outputs[i];
            for (const auto& [member, column] : output.columns) {
                const std::string key = output.isWildcard ? keys[i] + "." + member : keys[i];
                Value frame = describeFrames(columns[column].detections, output.rootCoordinates);
                if (!frame.isNull() && !findMember(described, key))
                    described.emplace_back(key, std::move(frame));
            }
        }
    }
    return described;
} catch (const Error&) {
    return {};
}

Value describeCoordinatesOfImages(const Workflow& workflow, int column) {
    return describeFrames(traceFrames(workflow)[column].images, false);
}

}  // namespace framemill::results

#include <cmath>

#include "engine/plan/plan.h"
#include "engine/workflow/json.h"

namespace framemill::plan {
namespace {

double toThousandths(double number) {
    return std::round(number * 1000) / 1000;
}

void writeTotals(JsonWriter& json, const Totals& totals) {
    json.key("frames").integer(totals.frames);
    json.key("slices").integer(totals.slices);
    json.key("inferences").integer(totals.inferences);
    json.key("seconds").number(toThousandths(totals.seconds));
    json.key("memory_bytes").integer(totals.memory);
    json.key("gpu_memory_bytes").integer(totals.gpuMemory);
    json.key("output_bytes").integer(totals.outputBytes);
}

void writeTexts(JsonWriter& json, const char* key, const std::vector<std::string>& texts) {
    json.key(key).beginArray();
    for (const std::string& text : texts) json.string(text);
    json.endArray();
}

void writeGroup(JsonWriter& json, const SizeGroup& group) {
    json.beginObject().key("kind").string(group.kind == media::MediaKind::Image ? "image" : "video");
    json.key("width").integer(group.size.width).key("height").integer(group.size.height);
    json.key("example").string(group.example);
    json.key("files").integer(group.files).key("items").integer(group.items);
    json.key("slices_per_item").number(toThousandths(group.work.slices));
    json.key("inferences_per_item").number(toThousandths(group.work.allInferences()));
    json.key("grids").beginArray();
    for (const SliceGrid& grid : group.work.grids) {
        json.beginObject().key("step").string(grid.step);
        json.key("width").integer(grid.image.width).key("height").integer(grid.image.height);
        json.key("columns").integer(grid.counts.width).key("rows").integer(grid.counts.height);
        json.key("slice_width").integer(grid.slices.front().width);
        json.key("slice_height").integer(grid.slices.front().height).endObject();
    }
    json.endArray().endObject();
}

/// By the names of the options. Null leaves one out.
void writeChange(JsonWriter& json, const jobs::JobSettings& before, const jobs::JobSettings& after) {
    const auto differs = [&](auto setting) { return before.*setting != after.*setting; };
    const auto writeNumber = [&](const char* key, auto setting) {
        if (differs(setting)) writeJson(json.key(key), after.*setting == 0 ? Value() : Value(after.*setting));
    };
    json.beginObject();
    if (differs(&jobs::JobSettings::definition)) json.key("workflow").raw(after.definition);
    if (differs(&jobs::JobSettings::parameters)) json.key("workflow-params").raw(after.parameters);
    writeNumber("max-video-fps", &jobs::JobSettings::maxVideoFps);
    writeNumber("max-runtime-seconds", &jobs::JobSettings::maxRuntimeSeconds);
    writeNumber("max-memory", &jobs::JobSettings::maxMemory);
    writeNumber("workers-per-machine", &jobs::JobSettings::workersPerMachine);
    if (differs(&jobs::JobSettings::machineType))
        json.key("machine-type").string(after.machineType == jobs::MachineType::Gpu ? "gpu" : "cpu");
    if (differs(&jobs::JobSettings::imageFormat))
        json.key("image-format").string(after.imageFormat == media::ImageFormat::Png ? "png" : "jpg");
    if (differs(&jobs::JobSettings::saveImageOutputs))
        json.key("save-image-outputs").boolean(after.saveImageOutputs);
    if (differs(&jobs::JobSettings::saveVideo)) json.key("save-video").boolean(after.saveVideo);
    json.endObject();
}

void writeAdvice(JsonWriter& json, const Advice& advice, const jobs::JobSettings& settings) {
    json.beginObject().key("code").string(advice.code);
    writeJson(json.key("step"), advice.step.empty() ? Value() : Value(advice.step));
    json.key("message").string(advice.message);
    writeTotals(json.key("after").beginObject(), advice.after);
    json.endObject().key("change");
    if (advice.settings)
        writeChange(json, settings, *advice.settings);
    else
        json.null();
    json.endObject();
}

}  // namespace

std::string toJson(const Plan& plan) {
    const Forecast& forecast = plan.forecast;
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("images").integer(plan.images).key("videos").integer(plan.videos);
    writeTotals(json, forecast.totals);
    json.key("seconds_low").number(toThousandths(forecast.leastSeconds));
    json.key("seconds_high").number(toThousandths(forecast.mostSeconds));
    json.key("startup_seconds").number(toThousandths(forecast.startupSeconds));
    json.key("basis").string(nameOf(forecast.basis));
    json.key("suggested_timeout_seconds").integer(std::llround(plan.suggestedTimeoutSeconds));
    json.key("skipped").integer(plan.skipped).key("unreadable").integer(plan.unreadable);
    json.key("frames_are_exact").boolean(plan.areFramesExact);
    writeTexts(json, "content_dependent_steps", forecast.contentDependentSteps);
    json.key("machine_type").string(forecast.usesGpu ? "gpu" : "cpu");
    json.key("device").string(forecast.device).key("workers").integer(forecast.workers);
    json.key("sizes").beginArray();
    for (const SizeGroup& group : forecast.groups) writeGroup(json, group);
    json.endArray().key("advice").beginArray();
    for (const Advice& advice : plan.advice) writeAdvice(json, advice, plan.settings);
    json.endArray();
    writeTexts(json, "warnings", plan.warnings);
    json.endObject();
    return text;
}

}  // namespace framemill::plan

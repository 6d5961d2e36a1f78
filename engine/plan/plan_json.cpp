#include <cmath>

#include "engine/jobs/job_option.h"
#include "engine/plan/comparison.h"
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
        json.key("overviews").integer(grid.overviews);
        json.key("slice_width").integer(grid.slices.front().width);
        json.key("slice_height").integer(grid.slices.front().height).endObject();
    }
    json.endArray().endObject();
}

void writeRequests(JsonWriter& json, const Requests& requests) {
    const bool isKnown = requests.forEachPartOf.empty();
    json.beginObject().key("step").string(requests.step).key("host").string(requests.host);
    json.key("on_this_computer").boolean(requests.isThisComputer);
    writeJson(json.key("count"), isKnown ? Value(requests.count) : Value());
    json.key("is_exact").boolean(requests.isExact);
    writeJson(json.key("for_each_part_of"), isKnown ? Value() : Value(requests.forEachPartOf));
    json.key("most_at_once").integer(requests.mostAtOnce).endObject();
}

/// By the names of the options. Null leaves one out.
void writeChange(JsonWriter& json, const jobs::JobSettings& before, const jobs::JobSettings& after) {
    json.beginObject();
    if (before.definition != after.definition) json.key("workflow").raw(after.definition);
    if (before.parameters != after.parameters) json.key("workflow-params").raw(after.parameters);
    for (const jobs::JobOption& option : jobs::jobOptions()) {
        if (option.flag.name.empty() || !option.differs(before, after)) continue;
        json.key(option.flag.name.substr(2));
        const std::vector<std::string> words = option.wordsIn(after);
        if (option.holds<bool>())
            json.boolean(option.numberIn(after) != 0);
        else if (words.empty() || (option.isNumber() && option.isDefaultIn(after)))
            json.null();
        else if (option.holds<double>())
            json.number(option.numberIn(after));
        else
            option.isNumber() ? json.raw(words.front()) : json.string(words.front());
    }
    json.endObject();
}

void writeDifference(JsonWriter& json, const Difference& difference) {
    json.key("lost")
        .integer(difference.lost)
        .key("gained")
        .integer(difference.gained)
        .key("crossings_change");
    difference.crossings ? json.integer(difference.crossings->second - difference.crossings->first)
                         : json.null();
}

void writeAdvice(JsonWriter& json, const Advice& advice, const jobs::JobSettings& settings) {
    json.beginObject().key("code").string(advice.code);
    writeJson(json.key("step"), advice.step.empty() ? Value() : Value(advice.step));
    json.key("message").string(advice.fullText());
    json.key("may_lose_objects").boolean(advice.risk.has_value()).key("measured");
    if (advice.measured) {
        writeDifference(json.beginObject().key("objects").integer(advice.measured->objects),
                        *advice.measured);
        json.endObject();
    } else {
        json.null();
    }
    writeTotals(json.key("after").beginObject(), advice.after);
    json.endObject().key("change");
    if (advice.settings)
        writeChange(json, settings, *advice.settings);
    else
        json.null();
    json.endObject();
}

void writeScores(JsonWriter& json, const results::evaluation::Scores& scores) {
    const results::evaluation::Counts& counts = scores.counts;
    json.beginObject().key("labelled").integer(counts.labelled).key("found").integer(counts.found);
    json.key("matched").integer(counts.matched);
    const std::pair<const char*, std::optional<double>> figures[] = {{"precision", counts.precision()},
                                                                     {"recall", counts.recall()},
                                                                     {"count_error", counts.countError()},
                                                                     {"map50", scores.map50},
                                                                     {"map", scores.map}};
    for (const auto& [name, figure] : figures)
        figure ? json.key(name).number(*figure) : json.key(name).null();
    json.endObject();
}

void writeOutcome(JsonWriter& json, const Comparison& comparison, size_t index) {
    // In the order of Change::Kind.
    constexpr const char* kinds[] = {"current", "slice_size", "slice_overlap", "width", "frame_rate"};
    const Outcome& outcome = comparison.outcomes[index];
    const auto& [change, settings] = outcome.variant;
    json.beginObject().key("setting").string(kinds[change.kind]).key("value");
    change.kind == Change::Nothing ? json.null() : json.number(change.value);
    json.key("objects").integer(std::ssize(outcome.found.objects));
    json.key("tracks").integer(comparison.tracksOf(outcome)).key("crossings");
    outcome.found.crossings ? json.integer(*outcome.found.crossings) : json.null();
    json.key("classes").beginObject();
    for (const auto& [name, count] : outcome.found.countByClass()) json.key(name).integer(count);
    writeDifference(json.endObject(), comparison.difference(0, index));
    if (outcome.scores)
        writeScores(json.key("scores"), *outcome.scores);
    else
        json.key("scores").null();
    writeTotals(json.key("cost").beginObject(), outcome.cost);
    writeChange(json.endObject().key("change"), comparison.outcomes.front().variant.settings, settings);
    json.endObject();
}

}  // namespace

std::string toJson(const Comparison& comparison) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("sample").beginArray();
    for (const SurveyedInput& file : comparison.inputs) json.string(file.input.path);
    json.endArray().key("video_seconds").number(comparison.videoSeconds).key("settings").beginArray();
    for (size_t index = 0; index < comparison.outcomes.size(); ++index) writeOutcome(json, comparison, index);
    writeTexts(json.endArray(), "warnings", comparison.warnings);
    json.endObject();
    return text;
}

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
    json.key("requests").beginArray();
    for (const Requests& requests : forecast.requests) writeRequests(json, requests);
    json.endArray().key("machine_type").string(forecast.usesGpu ? "gpu" : "cpu");
    json.key("device").string(forecast.device).key("workers").integer(forecast.workers);
    json.key("sizes").beginArray();
    for (const SizeGroup& group : forecast.groups) writeGroup(json, group);
    json.endArray().key("advice").beginArray();
    for (const Advice& advice : plan.advice) writeAdvice(json, advice, plan.settings);
    json.endArray();
    json.key("warnings").beginArray();
    for (const PlanWarning& warning : plan.warnings) json.string(warning.message);
    json.endArray();
    json.endObject();
    return text;
}

}  // namespace framemill::plan

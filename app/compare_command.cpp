#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/commands.h"
#include "app/interruption.h"
#include "app/job_options.h"
#include "app/terminal.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/jobs/jobs.h"
#include "engine/plan/comparison.h"

namespace framemill::app {
namespace {

struct CompareOptions {
    JobOptions job;
    plan::ComparisonRequest request;
    bool overwrite = false;
    bool asJson = false;
};

std::string describeSample(const plan::Comparison& comparison) {
    std::vector<std::string> parts;
    if (const int64_t images = comparison.count(media::MediaKind::Image); images > 0)
        parts.push_back(formatCount(images, "image"));
    if (const int64_t videos = comparison.count(media::MediaKind::Video); videos > 0)
        parts.push_back(fmt::format("up to {} s from the start of {}", comparison.videoSeconds,
                                    formatCount(videos, "video")));
    return fmt::to_string(fmt::join(parts, " and "));
}

/// By heading.
using TableLine = std::vector<std::pair<std::string, std::string>>;

TableLine tableLineOf(const plan::Comparison& comparison, size_t index, bool hasLabels) {
    const plan::Outcome& outcome = comparison.outcomes[index];
    const plan::FoundObjects& first = comparison.outcomes.front().found;
    TableLine line{{"Setting", plan::describe(outcome.variant.change)}};
    if (!first.output.empty()) {
        const int64_t tracks = comparison.tracksOf(outcome);
        if (comparison.count(media::MediaKind::Image) > 0)
            line.emplace_back("Objects", formatCount(std::ssize(outcome.found.objects) - tracks));
        if (comparison.count(media::MediaKind::Video) > 0) line.emplace_back("Tracks", formatCount(tracks));
        const plan::Difference difference = comparison.difference(0, index);
        line.emplace_back("Lost", index == 0 ? "-" : formatCount(difference.lost));
        line.emplace_back("New", index == 0 ? "-" : formatCount(difference.gained));
    }
    if (first.crossings) line.emplace_back("Crossings", formatCount(outcome.found.crossings.value_or(0)));
    if (hasLabels) {
        const auto shown = [](std::optional<double> figure) {
            return figure ? fmt::format("{:.3f}", *figure) : "-";
        };
        const results::evaluation::Scores scores = outcome.scores.value_or(results::evaluation::Scores());
        line.emplace_back("Precision", shown(scores.counts.precision()));
        line.emplace_back("Recall", shown(scores.counts.recall()));
        line.emplace_back("mAP50", shown(scores.map50));
    }
    line.emplace_back("Inferences", formatCount(outcome.cost.inferences));
    line.emplace_back("Time", formatDuration(outcome.cost.seconds));
    return line;
}

void printComparison(const plan::Comparison& comparison, bool hasLabels) {
    printLine("Found in " + describeSample(comparison) +
              ". Inferences and time are a forecast of the whole job.\n");
    std::vector<TableLine> lines;
    lines.reserve(comparison.outcomes.size());
    for (size_t index = 0; index < comparison.outcomes.size(); ++index)
        lines.push_back(tableLineOf(comparison, index, hasLabels));
    std::vector<std::string> texts(lines.size() + 1);
    for (size_t column = 0; column < lines.front().size(); ++column) {
        std::vector cells{lines.front()[column].first};
        for (const TableLine& line : lines) cells.push_back(line[column].second);
        const size_t width = std::ranges::max(cells, {}, &std::string::size).size();
        for (size_t row = 0; row < cells.size(); ++row)
            texts[row] += column == 0 ? fmt::format("{:<{}}", cells[row], width)
                                      : fmt::format("  {:>{}}", cells[row], width);
    }
    for (const std::string& text : texts) printLine(text);
    for (const std::string& warning : comparison.warnings) printError("Warning: " + warning);
}

int runComparison(const CompareOptions& options, const Context& context) {
    const jobs::JobSettings settings = jobs::checkedSettings(options.job.load(context));
    jobs::checkJob(settings, context.dataFolder);
    plan::Planner planner{context.dataFolder, plan::thisMachine(context.dataFolder),
                          plan::surveyInputs(jobs::listJobInputs(settings, context.dataFolder))};
    planner.pastJobs = plan::recallPastJobs(context.dataFolder, planner.machine);
    const auto progress = [](const plan::Comparison& soFar) {
        printError(fmt::format("Trying setting {} of {}...", soFar.outcomes.size() + 1, soFar.variants));
    };
    // A signal must not end the process at once, or the sample's temporary files would stay.
    const plan::Comparison comparison =
        plan::compareSettings(planner, settings, options.request, progress, Interruption().token());
    if (options.asJson)
        printLine(plan::toJson(comparison));
    else
        printComparison(comparison, !options.request.labels.empty());
    return 0;
}

template <class Number>
void addNumberList(Command& command, const char* name, std::vector<Number>& target, const char* help) {
    const auto take = [&target](const std::string& text) {
        for (const std::string& number : split(text, ',')) parseValue(std::string(trimmed(number)), target);
    };
    command.custom(name, "A,B,...", help, take).repeats = true;
}

}  // namespace

Command compareCommand() {
    const auto options = std::make_shared<CompareOptions>();
    plan::ComparisonRequest& request = options->request;
    Command command(
        "compare",
        "Try several slice sizes and frame rates on a sample, and show what each finds and costs.");
    options->job.addTo(command);
    command.at("--output").help = "No effect: a comparison keeps no results.";
    command.flag("--overwrite", options->overwrite,
                 "No effect. It is accepted so that you can copy a run command.");
    addNumberList(command, "--slice-sizes", request.sliceSizes, "The slice sizes to try, in pixels.");
    addNumberList(command, "--overlaps", request.overlaps, "The overlaps to try, as shares of a slice.");
    addNumberList(command, "--frame-rates", request.frameRates,
                  "The frames a second to try; 0 is every frame.");
    addPositive(command, "--sample", "N", request.files,
                "Use N images and N videos. Default: as many as take about a minute.");
    addPositive(command, "--seconds", "S", request.videoSeconds, "Use the first S seconds of each video.");
    command.option("--labels", request.labels, "Score each setting against COCO or YOLO labels.")
        .shownAs("PATH");
    command
        .option("--rename", request.renames,
                "Treat a class of the job as a class of the labels, such as truck=vehicle. May repeat.")
        .shownAs("FOUND=LABELLED");
    command.flag("--json", options->asJson, "Print JSON.");
    command.run = [options](const Context& context) { return runComparison(*options, context); };
    return command;
}

}  // namespace framemill::app

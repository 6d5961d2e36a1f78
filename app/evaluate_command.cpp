#include <algorithm>
#include <memory>

#include <fmt/format.h>

#include "app/commands.h"
#include "app/terminal.h"
#include "engine/base/errors.h"
#include "engine/base/json_writer.h"
#include "engine/base/units.h"
#include "engine/jobs/job_details.h"
#include "engine/results/evaluation/evaluation.h"
#include "engine/results/result_set.h"

namespace framemill::app {
namespace {

namespace evaluation = results::evaluation;

struct EvaluateOptions {
    std::string jobOrPath;
    std::filesystem::path movedInput;
    evaluation::Request request;
    std::vector<std::string> classes;
    bool asJson = false;
};

void writeFigure(JsonWriter& json, std::string_view name, std::optional<double> figure) {
    figure ? json.key(name).number(*figure) : json.key(name).null();
}

void writeCounts(JsonWriter& json, const evaluation::Counts& counts) {
    json.key("labelled").integer(counts.labelled).key("found").integer(counts.found);
    json.key("matched").integer(counts.matched);
    writeFigure(json, "precision", counts.precision());
    writeFigure(json, "recall", counts.recall());
    writeFigure(json, "count_error", counts.countError());
}

void writeScores(JsonWriter& json, const evaluation::Scores& scores) {
    writeCounts(json, scores.counts);
    writeFigure(json, "map50", scores.map50);
    writeFigure(json, "map", scores.map);
    json.key("best_threshold");
    if (!scores.bestThreshold) {
        json.null();
        return;
    }
    json.beginObject().key("confidence").number(scores.bestThreshold->confidence);
    writeCounts(json, scores.bestThreshold->counts);
    json.endObject();
}

void writeLeftOut(JsonWriter& json, const evaluation::Report& report) {
    const evaluation::LeftOut& leftOut = report.leftOut;
    json.key("left_out").beginObject();
    json.key("pictures_without_labels").integer(leftOut.picturesWithoutLabels);
    json.key("labels_without_pictures").integer(leftOut.labelsWithoutPictures);
    json.key("failed_pictures").integer(leftOut.failedPictures);
    json.key("ambiguous_pictures").integer(leftOut.ambiguousPictures);
    json.key("unplaced_pictures").integer(leftOut.unplacedPictures);
    json.key("detections_of_other_classes").integer(leftOut.detectionsOfOtherClasses);
    json.key("detections_in_crowds").integer(report.scores.foundInCrowds);
    json.key("repeated_labels").integer(leftOut.repeatedLabels).endObject();
}

void printScoresAsJson(const evaluation::Report& report) {
    std::string text;
    JsonWriter json(text);
    json.beginObject().key("output").string(report.output).key("pictures").integer(report.pictures);
    writeScores(json, report.scores.all);
    json.key("classes").beginObject();
    for (const auto& [name, scores] : report.scores.classes) {
        writeScores(json.key(name).beginObject(), scores);
        json.endObject();
    }
    writeLeftOut(json.endObject(), report);
    json.key("notes").beginArray();
    for (const std::string& note : report.notes) json.string(note);
    json.endArray().endObject();
    printLine(text);
}

std::string shownFigure(std::optional<double> figure) {
    return figure ? fmt::format("{:.3f}", *figure) : "-";
}

std::string shownCountError(const evaluation::Counts& counts) {
    const std::optional<double> error = counts.countError();
    return error ? fmt::format("{:+.1f}%", 100 * *error) : "-";
}

void printScoreTable(const evaluation::Scorecard& card) {
    constexpr std::string_view allClasses = "All classes";
    static constexpr std::string_view layout = "{:<{}} {:>9} {:>9} {:>12} {:>10} {:>7} {:>6} {:>6} {:>15}";
    size_t width = allClasses.size();
    for (const auto& [name, scores] : card.classes) width = std::max(width, name.size());
    const auto printScores = [&](std::string_view name, const evaluation::Scores& scores) {
        const evaluation::Counts& counts = scores.counts;
        printLine(fmt::format(layout, name, width, formatCount(counts.labelled), formatCount(counts.found),
                              shownCountError(counts), shownFigure(counts.precision()),
                              shownFigure(counts.recall()), shownFigure(scores.map50),
                              shownFigure(scores.map),
                              scores.bestThreshold ? fmt::to_string(scores.bestThreshold->confidence) : "-"));
    };
    printLine(fmt::format(layout, "Class", width, "Labelled", "Found", "Count error", "Precision", "Recall",
                          "mAP50", "mAP", "Best threshold"));
    for (const auto& [name, scores] : card.classes) printScores(name, scores);
    printScores(allClasses, card.all);
}

void printThresholdAdvice(const evaluation::Scores& all) {
    if (!all.bestThreshold) return;
    const auto& [confidence, counts] = *all.bestThreshold;
    if (all.counts.found < all.counts.labelled)
        printLine(
            "\nFewer were found than labelled. To see if a lower threshold counts better, run the job "
            "with a lower confidence.");
    else
        printLine(
            fmt::format("\nA confidence of {} gives the best count: {} for {} labelled, with precision {} "
                        "and recall {}.",
                        confidence, formatCount(counts.found), formatCount(counts.labelled),
                        shownFigure(counts.precision()), shownFigure(counts.recall())));
}

void printScoresAsText(const evaluation::Report& report) {
    printLine(fmt::format("Scored '{}' on {}.\n", report.output, formatCount(report.pictures, "picture")));
    printScoreTable(report.scores);
    printThresholdAdvice(report.scores.all);
}

int runEvaluate(const EvaluateOptions& options, const Context& context) {
    evaluation::Request request = options.request;
    if (request.filter.minConfidence < 0 || request.filter.minConfidence > 1)
        throw Refusal("--min-confidence must be from 0 to 1. For 40%, write 0.4.");
    request.filter.classes = {options.classes.begin(), options.classes.end()};
    const evaluation::Report report = evaluation::evaluate(
        jobs::openResults(context.dataFolder, options.jobOrPath, options.movedInput), request);
    for (const std::string& note : report.notes) printError("Note: " + note);
    (options.asJson ? printScoresAsJson : printScoresAsText)(report);
    return 0;
}

}  // namespace

Command evaluateCommand() {
    const auto options = std::make_shared<EvaluateOptions>();
    evaluation::Request& request = options->request;
    Command command("evaluate", "Score a job's detections and counts against labels.");
    command.option("job", options->jobOrPath, "A job's id, or its output folder.")
        .shownAs("JOB_OR_OUT")
        .required();
    command
        .option("--labels", request.labels,
                "A COCO .json file, or a YOLO dataset's data.yaml or folder. By default, the pictures that "
                "were checked.")
        .shownAs("PATH");
    command.flag("--json", options->asJson, "Print JSON.");
    command
        .option("--min-confidence", request.filter.minConfidence,
                "Leave out detections below this confidence (0 to 1).")
        .shownAs("C");
    command.option("--class", options->classes, "Score this class of the labels only. May repeat.")
        .shownAs("NAME");
    command
        .option("--rename", request.renames,
                "Treat a class of the job as a class of the labels, such as truck=vehicle. May repeat.")
        .shownAs("FOUND=LABELLED");
    command.choice<std::optional<bool>, bool>(
        "--unlabelled", request.isUnlabelledEmpty, {{"empty", true}, {"skip", false}},
        "Whether a picture without labels shows nothing, or is left out. By default it is empty in a YOLO "
        "dataset's `images`, and skipped elsewhere.");
    command.option("--workflow-output", request.filter.output, "The output to score, if there are several.")
        .shownAs("NAME");
    command.option("--input", options->movedInput, "Where the job's input is now, if it has moved.")
        .shownAs("PATH");
    command.run = [options](const Context& context) { return runEvaluate(*options, context); };
    return command;
}

}  // namespace framemill::app

#include <array>
#include <cstdio>
#include <memory>

#include <fmt/format.h>
#include <unistd.h>

#include "app/commands.h"
#include "app/interruption.h"
#include "app/terminal.h"
#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/base/units.h"
#include "engine/jobs/job_details.h"
#include "engine/results/export/export.h"
#include "engine/results/result_set.h"

namespace framemill::app {
namespace {

struct ExportOptions {
    std::string jobOrPath;
    std::filesystem::path movedInput;
    results::ExportRequest request;
    std::vector<std::string> classes;
    std::optional<int64_t> intervalSeconds;
};

/// Shows the percentage on a terminal while it lives.
class PercentDisplay {
public:
    PercentDisplay() = default;
    PercentDisplay(const PercentDisplay&) = delete;
    ~PercentDisplay() { write(""); }

    void show(double progress) const { write(fmt::format("Exporting: {}%", int(100 * progress))); }

private:
    void write(const std::string& text) const {
        if (m_isTerminal) std::fputs(("\r" + text + "\33[K").c_str(), stderr);
    }

    bool m_isTerminal = isatty(STDERR_FILENO) != 0;
};

void refuseIdleOptions(const ExportOptions& options) {
    for (const results::ExportFormat& format : results::exportFormats()) {
        if (format.name != options.request.format) continue;
        const char* idle = options.intervalSeconds && !format.takesInterval ? "--every"
                           : options.request.addsCaptureColumns && !format.takesCaptureColumns
                               ? "--capture-columns"
                           : options.request.linksInputs && !format.takesLinks         ? "--link"
                           : options.request.drawsBoxesOnly && !format.takesBoxesOnly  ? "--boxes-only"
                           : options.request.language != "en" && !format.takesLanguage ? "--language"
                                                                                       : nullptr;
        if (idle)
            throw Refusal(
                fmt::format("{} does not apply to the format '{}'. See --help.", idle, format.name));
    }
}

/// Only `--format` chooses, so a name that promises something else must not get a table.
void refuseMisleadingName(const std::filesystem::path& destination) {
    const std::string extension = toLowerAscii(destination.extension().string());
    for (const char* other :
         {".json", ".geojson", ".gpkg", ".jsonl", ".gz", ".tgz", ".zip", ".xlsx", ".xls", ".html"})
        if (extension == other)
            throw Refusal(
                fmt::format("Without --format, {} would hold CSV. Choose a format, which --help lists, or "
                            "end the name in .csv.",
                            destination.string()));
}

results::ExportRequest requestOf(ExportOptions options) {
    results::ExportRequest& request = options.request;
    request.filter.classes = {options.classes.begin(), options.classes.end()};
    if (request.format.empty()) {
        refuseMisleadingName(request.destination);
        request.format = options.intervalSeconds ? "intervals" : "csv";
    }
    // Counts every so often are counts per interval.
    if (request.format == "counts" && options.intervalSeconds) request.format = "intervals";
    request.intervalSeconds = options.intervalSeconds.value_or(request.intervalSeconds);
    refuseIdleOptions(options);
    return request;
}

results::ExportReport exportWithDisplay(const results::ResultSet& rows,
                                        const results::ExportRequest& request) {
    const Interruption interruption;
    const PercentDisplay display;
    return results::exportResults(
        rows, request, [&](double progress) { display.show(progress); }, interruption.token());
}

int runExport(const ExportOptions& options, const Context& context) {
    const results::ExportRequest request = requestOf(options);
    const results::ExportReport report = exportWithDisplay(
        jobs::openResults(context.dataFolder, options.jobOrPath, options.movedInput), request);
    for (const std::string& note : report.notes) printError("Note: " + note);
    constexpr std::array units{"row", "line", "picture", "file", "feature", "object"};
    // The formats of objects go through no rows.
    const bool countsPredictions = report.rows > 0;
    printLine(fmt::format(
        "Exported {}{} to {}", formatCount(report.written, units[size_t(report.unit)]),
        countsPredictions ? " with " + formatCount(report.predictions - report.lostPredictions, "prediction")
                          : "",
        report.destination.string()));
    return report.unreadableInputs > 0 ? 3 : 0;
}

std::string describeFormats() {
    std::string text = "The format to write. Default: csv.";
    for (const results::ExportFormat& format : results::exportFormats())
        text += fmt::format("\n{}: {}", format.name, format.description);
    return text;
}

}  // namespace

Command exportCommand() {
    const auto options = std::make_shared<ExportOptions>();
    results::ExportRequest& request = options->request;
    Command command("export",
                    "Turn a job's results into a report, a table, a dataset, a map or folders of pictures.");
    command.option("job", options->jobOrPath, "A job's id, or its output folder.")
        .shownAs("JOB_OR_OUT")
        .required();
    command.option("--format,-f", request.format, describeFormats()).shownAs("NAME");
    command
        .option("--output,-o", request.destination,
                "The file or folder to make; by default, one in `exports` in the job's output folder.")
        .shownAs("PATH");
    command.flag("--overwrite", request.overwrite, "Replace an existing file.");
    command
        .option("--min-confidence", request.filter.minConfidence,
                "Leave out predictions below this confidence (0 to 1).")
        .shownAs("C");
    command.option("--class", options->classes, "Keep this class only. May repeat.").shownAs("NAME");
    command.option("--workflow-output", request.filter.output, "Take the predictions of this output only.")
        .shownAs("NAME");
    command.flag("--only-matching", request.filter.onlyMatchingRows,
                 "Leave out the images and frames in which no prediction is kept.");
    command.flag("--capture-columns", request.addsCaptureColumns,
                 "For csv and counts: add capture time and GPS.");
    command.custom(
        "--every", "LENGTH",
        "For intervals, xlsx and report: the length of an interval, such as 30s, 1h or 1d; by default 15m.",
        [options](const std::string& text) { options->intervalSeconds = results::parseInterval(text); });
    command
        .option("--language", request.language,
                "For xlsx and report: en (English, the default) or ko (Korean).")
        .shownAs("CODE");
    command.flag("--boxes-only", request.drawsBoxesOnly,
                 "For annotated: draw no labels, outlines or keypoints.");
    command.flag("--link", request.linksInputs,
                 "For yolo and sorted: make symbolic links instead of copies.");
    command.option("--input", options->movedInput, "Where the job's input is now, if it has moved.")
        .shownAs("PATH");
    command.run = [options](const Context& context) { return runExport(*options, context); };
    return command;
}

}  // namespace framemill::app

#include "engine/results/export/export.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/stat.h>

#include "engine/base/random.h"
#include "engine/base/text.h"
#include "engine/base/translation.h"
#include "engine/results/export/export_run.h"
#include "engine/results/objects/setup.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;

namespace framemill::results {
namespace {

struct Writer {
    ExportFormat format;
    void (*write)(ExportRun&);
    /// Throws Refusal if the survey shows that the format cannot work.
    void (*check)(ExportRun&) = nullptr;
    /// The same for what takes another reading of the rows, and shows during an export anyway.
    void (*foresee)(ExportRun&) = nullptr;
    /// What a preview shows in its place, where it is not plain text.
    void (*standIn)(ExportRun&) = nullptr;
};

void checkPredictions(ExportRun& run) {
    run.requirePredictions();
}

void checkBoxes(ExportRun& run) {
    run.requireBoxes();
}

constexpr auto writers = std::to_array<Writer>({
    {{.name = "report",
      .title = FM_TR("export", "Report (HTML)"),
      .description =
          FM_TR("export", "Totals, chart, map, pictures and method, in one file to read or print."),
      .suggestedName = "report.html",
      .purpose = ExportPurpose::HandingOver,
      .unit = ExportUnit::Object,
      .takesInterval = true,
      .takesLanguage = true,
      .tellsTimes = true},
     writeReport,
     checkPredictions,
     nullptr,
     writeClassTable},
    {{.name = "xlsx",
      .title = FM_TR("export", "Workbook (Excel)"),
      .description = FM_TR("export", "Totals by class, line, site and time, and a list of all objects."),
      .suggestedName = "counts.xlsx",
      .purpose = ExportPurpose::HandingOver,
      .unit = ExportUnit::Object,
      .takesInterval = true,
      .takesLanguage = true,
      .tellsTimes = true},
     writeObjectWorkbook,
     checkPredictions,
     nullptr,
     writeClassTable},
    {{.name = "objects",
      .title = FM_TR("export", "Objects (CSV)"),
      .description = FM_TR("export", "A line for each real thing, with its time, place, lines and speed."),
      .suggestedName = "objects.csv",
      .purpose = ExportPurpose::Tables,
      .unit = ExportUnit::Line,
      .tellsTimes = true},
     writeObjectTable,
     checkPredictions},
    {{.name = "events",
      .title = FM_TR("export", "Events (CSV)"),
      .description = FM_TR("export", "A line for each visit to a camera trap, with its largest count."),
      .suggestedName = "events.csv",
      .purpose = ExportPurpose::Tables,
      .unit = ExportUnit::Line,
      .tellsTimes = true},
     writeEventTable,
     checkPredictions},
    {{.name = "csv",
      .title = FM_TR("export", "Detections (CSV)"),
      .description = FM_TR("export", "A line for each detection, for a spreadsheet."),
      .suggestedName = "detections.csv",
      .purpose = ExportPurpose::Tables,
      .unit = ExportUnit::Line,
      .takesCaptureColumns = true,
      .tellsTimes = true},
     writeDetectionTable,
     checkPredictions},
    {{.name = "counts",
      .title = FM_TR("export", "Counts per image (CSV)"),
      .description = FM_TR("export", "A line for each image or frame, with a column for each class."),
      .suggestedName = "counts.csv",
      .purpose = ExportPurpose::Tables,
      .unit = ExportUnit::Line,
      .takesCaptureColumns = true,
      .tellsTimes = true},
     writeCountTable,
     checkPredictions},
    {{.name = "intervals",
      .title = FM_TR("export", "Counts per interval (CSV)"),
      .description = FM_TR("export", "What crossed a line or entered a zone, by camera, time and class."),
      .suggestedName = "intervals.csv",
      .purpose = ExportPurpose::Tables,
      .unit = ExportUnit::Line,
      .takesInterval = true,
      .tellsTimes = true},
     writeIntervalTable,
     checkIntervals},
    {{.name = "objects-geojson",
      .title = FM_TR("export", "Objects (GeoJSON)"),
      .description =
          FM_TR("export", "A point on the ground for each real thing, from drone photos or a map."),
      .suggestedName = "objects.geojson",
      .purpose = ExportPurpose::Maps,
      .unit = ExportUnit::Feature,
      .tellsTimes = true},
     writeObjectGeoJson,
     checkPredictions,
     foreseeObjectPlaces,
     writeObjectTable},
    {{.name = "objects-gpkg",
      .title = FM_TR("export", "Objects (GeoPackage)"),
      .description = FM_TR("export", "The same points as a layer with an index, for QGIS and ArcGIS."),
      .suggestedName = "objects.gpkg",
      .purpose = ExportPurpose::Maps,
      .unit = ExportUnit::Feature,
      .tellsTimes = true},
     writeObjectGeoPackage,
     checkPredictions,
     foreseeObjectPlaces,
     writeObjectTable},
    {{.name = "geojson",
      .title = FM_TR("export", "Detections (GeoJSON)"),
      .description = FM_TR("export", "Objects placed by a GeoTIFF, or cameras placed by their photos' GPS."),
      .suggestedName = "detections.geojson",
      .purpose = ExportPurpose::Maps,
      .unit = ExportUnit::Feature,
      .tellsTimes = true},
     writeGeoJson,
     checkPredictions,
     foreseePlaces},
    {{.name = "gpkg",
      .title = FM_TR("export", "Detections (GeoPackage)"),
      .description = FM_TR("export", "The same map as layers with an index, for QGIS and ArcGIS."),
      .suggestedName = "detections.gpkg",
      .purpose = ExportPurpose::Maps,
      .unit = ExportUnit::Feature,
      .tellsTimes = true},
     writeGeoPackage,
     checkPredictions,
     foreseePlaces,
     writeGeoJson},
    {{.name = "annotated",
      .title = FM_TR("export", "Annotated images"),
      .description = FM_TR("export", "Each image or frame with its detections drawn on it."),
      .suggestedName = "annotated",
      .purpose = ExportPurpose::Pictures,
      .unit = ExportUnit::Picture,
      .writesFolder = true,
      .takesBoxesOnly = true},
     writeAnnotatedImages,
     checkPredictions},
    {{.name = "crops",
      .title = FM_TR("export", "Crops"),
      .description = FM_TR("export", "A picture of each detection, in a folder for each class."),
      .suggestedName = "crops",
      .purpose = ExportPurpose::Pictures,
      .unit = ExportUnit::Picture,
      .writesFolder = true,
      .needsOneOutput = true},
     writeCrops,
     checkBoxes},
    {{.name = "sorted",
      .title = FM_TR("export", "Files sorted by class"),
      .description =
          FM_TR("export", "Copies of the files, in a folder for each class and one for the empty."),
      .suggestedName = "sorted",
      .purpose = ExportPurpose::Pictures,
      .unit = ExportUnit::File,
      .writesFolder = true,
      .needsOneOutput = true,
      .takesLinks = true,
      .sortsInputs = true},
     writeSortedFolders},
    {{.name = "coco",
      .title = FM_TR("export", "COCO JSON"),
      .description = FM_TR("export", "Boxes, outlines and keypoints, for a labelling tool."),
      .suggestedName = "coco.json",
      .unit = ExportUnit::Picture,
      .needsOneOutput = true},
     writeCoco,
     checkBoxes},
    {{.name = "yolo",
      .title = FM_TR("export", "YOLO dataset"),
      .description = FM_TR("export", "Images, labels and data.yaml, ready for training."),
      .suggestedName = "yolo",
      .unit = ExportUnit::Picture,
      .writesFolder = true,
      .needsOneOutput = true,
      .takesLinks = true},
     writeYolo,
     checkBoxes},
    {{.name = "megadetector",
      .title = FM_TR("export", "MegaDetector JSON"),
      .description = FM_TR("export", "For Timelapse and other camera-trap tools."),
      .suggestedName = "megadetector.json",
      .unit = ExportUnit::File,
      .needsOneOutput = true},
     writeMegaDetector,
     checkBoxes},
    {{.name = "jsonl",
      .title = FM_TR("export", "Rows (JSONL)"),
      .description = FM_TR("export", "The job's own rows, with only the detections that pass the filter."),
      .suggestedName = "filtered.jsonl"},
     writeFilteredRows},
    {{.name = "archive",
      .title = FM_TR("export", "Archive (tar.gz)"),
      .description = FM_TR("export", "Rows, failures, the job's report and saved images, in one file."),
      .suggestedName = "results.tar.gz"},
     writeResultArchive,
     nullptr,
     nullptr,
     writeFilteredRows},
});

const Writer& writerOf(const std::string& name) {
    std::vector<std::string> names;
    for (const Writer& writer : writers) {
        if (writer.format.name == name) return writer;
        names.emplace_back(writer.format.name);
    }
    throw Refusal(fmt::format("There is no format '{}'.{} The formats are: {}.", name,
                              didYouMean(name, names), fmt::join(names, ", ")));
}

fs::path freeName(const fs::path& folder, std::string_view name) {
    const size_t dot = std::min(name.find('.'), name.size());
    fs::path path = folder / name;
    for (int number = 2; pathExists(path); ++number)
        path = folder / fmt::format("{}-{}{}", name.substr(0, dot), number, name.substr(dot));
    return path;
}

bool isJobsOwn(const fs::path& path, const ResultSet& results) {
    const OutputFolder output(results.outputFolder());
    const auto holdsIt = [&](const fs::path& own) { return isInside(path, own); };
    return std::ranges::any_of(output.products(), holdsIt) || holdsIt(output.hidden()) ||
           holdsIt(results.rowFile()) || holdsIt(correctionsFile(output.path())) ||
           holdsIt(objects::setupFile(output.path()));
}

/// A job does not read its own output folder, even where that lies inside its input.
bool isAmongInputs(const fs::path& path, const ResultSet& results) {
    if (results.input().empty() || !isInside(path, results.input())) return false;
    return !isInside(path, results.outputFolder()) || isInside(results.input(), results.outputFolder());
}

/// An export takes an empty folder's place. The top of a disk does not allow that, and a shell that stands in
/// the folder would go on seeing the old one.
bool isIrreplaceable(const fs::path& folder) {
    struct stat own{}, above{};
    std::error_code error;
    return fs::equivalent(folder, ".", error) ||
           (stat(folder.c_str(), &own) == 0 && stat(folder.parent_path().c_str(), &above) == 0 &&
            own.st_dev != above.st_dev);
}

fs::path checkedDestination(const ExportRequest& request, const ExportFormat& format,
                            const ResultSet& results) {
    fs::path path = request.destination.empty()
                        ? freeName(results.outputFolder() / exportsFolder, format.suggestedName)
                        : fs::absolute(request.destination).lexically_normal();
    std::error_code error;
    // A file may be given the folder to go into.
    if (!format.writesFolder && (!path.has_filename() || fs::is_directory(path, error)))
        path = freeName(path, format.suggestedName);
    if (!path.has_filename()) path = path.parent_path();
    if (fs::is_symlink(path, error) && pathExists(path)) path = fs::canonical(path);

    if (isAmongInputs(path, results))
        throw Refusal(path.string() + " is in the job's input, which is never written to. Export elsewhere.");
    if (isJobsOwn(path, results)) throw Refusal(path.string() + " belongs to the job. Choose another name.");
    if (!pathExists(path)) return path;
    if (format.writesFolder && fs::is_directory(path, error) && isIrreplaceable(path))
        throw Refusal(
            fmt::format("{} is the current folder or the top of a disk. Name a new folder in it, such as {}.",
                        path.string(), freeName(path, format.suggestedName).string()));
    if (format.writesFolder && !(fs::is_directory(path, error) && fs::is_empty(path, error)))
        throw Refusal(path.string() +
                      " exists, and is not an empty folder. No export replaces a folder. Remove it, or "
                      "choose another name.");
    if (!format.writesFolder && !fs::is_regular_file(path, error))
        throw Refusal(path.string() + " is a device or a pipe. Export to a file.");
    if (!format.writesFolder && !request.overwrite)
        throw Refusal(path.string() + " exists. Choose another name, or replace it with --overwrite.");
    return path;
}

}  // namespace

std::span<const ExportFormat> exportFormats() {
    static constexpr auto formats = [] {
        std::array<ExportFormat, writers.size()> list{};
        std::ranges::transform(writers, list.begin(), &Writer::format);
        return list;
    }();
    return formats;
}

ExportReport exportResults(const ResultSet& results, const ExportRequest& request,
                           const std::function<void(double)>& progress, const std::stop_token& stop) {
    const Writer& writer = writerOf(request.format);
    if (!(request.filter.minConfidence >= 0 && request.filter.minConfidence <= 1))
        throw Refusal("The minimum confidence must be from 0 to 1, as in 0.5.");
    if (request.intervalSeconds < 1) throw Refusal("An interval must be at least a second long.");
    ExportRun run(request, results, checkedDestination(request, writer.format, results), progress, stop);
    run.prepare(writer.format, request.filter);
    if (writer.check) writer.check(run);
    run.beginDraft();
    writer.write(run);
    return run.finish();
}

ExportPreview previewExport(const ResultSet& results, ExportRequest request, const std::stop_token& stop) {
    const Writer& writer = writerOf(request.format);
    request.linksInputs = true;
    const std::function<void(double)> noProgress;
    ExportRun run(request, results, OutputFolder(results.outputFolder()).hidden() / randomName(8), noProgress,
                  stop, ExportRun::Extent::Preview);
    run.prepare(writer.format, request.filter);
    if (writer.check) writer.check(run);
    run.beginDraft();
    const auto written = [&] {
        ExportPreview preview = readPreview(run.draft().path());
        preview.rowsRead = run.rowsReadIfCut();
        return preview;
    };
    try {
        (writer.standIn ? writer.standIn : writer.write)(run);
    } catch (const ExportRun::PreviewIsFull&) {
        return written();
    }
    return written();
}

std::vector<std::string> findExportObstacles(const ResultSet& results, const std::string& output,
                                             const std::stop_token& stop) {
    const ExportRequest request;
    const std::function<void(double)> noProgress;
    ExportRun run(request, results, {}, noProgress, stop);
    std::vector<std::string> obstacles;
    void (*lastForesee)(ExportRun&) = nullptr;
    for (const Writer& writer : writers) {
        std::string& obstacle = obstacles.emplace_back();
        try {
            run.prepare(writer.format, {.output = writer.format.needsOneOutput ? output : ""});
            if (writer.check) writer.check(run);
            if (!writer.foresee) continue;
            // Neighbours that share it would read everything again.
            if (std::exchange(lastForesee, writer.foresee) == writer.foresee)
                obstacle = obstacles[obstacles.size() - 2];
            else
                writer.foresee(run);
        } catch (const Refusal& refusal) {
            obstacle = refusal.what();
        }
    }
    return obstacles;
}

int64_t parseInterval(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 5> units{
        {{"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}}};
    for (const auto& [unit, length] : units) {
        if (!text.ends_with(unit)) continue;
        const double seconds = parseNumber(text.substr(0, text.size() - unit.size())).value_or(0) * length;
        if (seconds >= 1 && seconds < 1e9 && std::abs(seconds - std::round(seconds)) < 1e-6)
            return std::llround(seconds);
    }
    throw Refusal("'" + std::string(text) +
                  "' is not an interval of whole seconds, such as 30s, 15m, 1h or 1d.");
}

}  // namespace framemill::results

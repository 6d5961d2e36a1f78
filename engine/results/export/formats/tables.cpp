// The formats "csv" and "counts".

#include <algorithm>

#include "engine/results/csv.h"
#include "engine/results/input_reader.h"
#include "engine/results/locator.h"

namespace framemill::results {
namespace {

constexpr int degreeDecimals = 8;

/// The columns that say which picture a line is about, and on request when and where it was taken.
class PictureColumns {
public:
    explicit PictureColumns(ExportRun& run) : m_run(run), m_locator(run) {}

    std::vector<std::string> names() const {
        std::vector<std::string> names{"file"};
        if (m_run.survey().hasVideos()) names.insert(names.end(), {"frame_number", "timestamp"});
        if (m_run.request().addsCaptureColumns)
            names.insert(names.end(), {"capture_time", "utc_offset_hours", "latitude", "longitude",
                                       "altitude", "position_of"});
        return names;
    }

    /// With a box, the position in a GeoTIFF is that of its centre.
    void write(CsvFile& table, const ResultRow& row, const ResultOutput& output = {},
               const std::optional<Box>& box = {}) {
        table.text(row.input);
        if (row.frame)
            table.number(row.frame).number(row.timestamp, 3);
        else if (m_run.survey().hasVideos())
            table.skip(2);
        if (!m_run.request().addsCaptureColumns) return;
        m_locator.turnTo(row);
        const media::CaptureInfo& capture = m_locator.capture();
        table.text(m_locator.timeText());
        if (capture.time && capture.time->offsetMinutes)
            table.number(*capture.time->offsetMinutes / 60.0, 2);
        else
            table.skip(1);
        if (const std::optional<PointF> place =
                box && m_locator.isMap() ? m_locator.place(box->center(), output) : std::nullopt)
            table.number(place->y, degreeDecimals).number(place->x, degreeDecimals).skip(1).text("object");
        else if (capture.position)
            table.number(capture.position->latitude, degreeDecimals)
                .number(capture.position->longitude, degreeDecimals)
                .number(capture.altitude, 2)
                .text("camera");
        else
            table.skip(4);
    }

private:
    ExportRun& m_run;
    Locator m_locator;
};

void writeDetection(CsvFile& table, const ResultOutput& output, const Prediction& found) {
    table.text(output.name).text(found.className).number(found.classId).number(found.confidence, 4);
    if (const std::optional<Box>& box = found.box)
        table.number(box->x1, 2).number(box->y1, 2).number(box->x2, 2).number(box->y2, 2);
    else
        table.skip(4);
    if (output.imageSize.area() > 0)
        table.number(output.imageSize.width).number(output.imageSize.height);
    else
        table.skip(2);
    table.number(found.trackerId).number(found.timeInZone, 3).text(found.id).endLine();
}

/// The classes' names, each different from all other headings.
void addCountHeadings(std::vector<std::string>& headings, const OutputSurvey& output, bool namesOutput) {
    const std::string prefix = namesOutput ? output.name + ": " : "";
    headings.push_back(prefix + "total");
    for (const auto& [name, id] : output.classIds)
        headings.push_back(prefix + name +
                           (std::ranges::count(headings, prefix + name) > 0 ? " (class)" : ""));
}

void writeCounts(CsvFile& table, const ResultRow& row, const OutputSurvey& output,
                 const DoubtReader& doubts) {
    std::map<std::string_view, int64_t> counts;
    int64_t total = 0;
    for (const ResultOutput& set : row.outputs) {
        if (set.name != output.name) continue;
        total += std::ssize(set.predictions);
        for (const Prediction& found : set.predictions) ++counts[found.className];
    }
    if (total == 0 && doubts.isSkipped(row, output.name))
        return void(table.skip(1 + int(output.classIds.size())));
    table.number(total);
    for (const auto& [name, id] : output.classIds) {
        const auto count = counts.find(name);
        table.number(count == counts.end() ? 0 : count->second);
    }
}

}  // namespace

void writeDetectionTable(ExportRun& run) {
    PictureColumns picture(run);
    CsvFile table(run.draft().path());
    for (const std::string& heading : picture.names()) table.text(heading);
    for (const char* heading :
         {"output", "class", "class_id", "confidence", "x_min", "y_min", "x_max", "y_max", "image_width",
          "image_height", "tracker_id", "time_in_zone", "detection_id"})
        table.text(heading);
    table.endLine();
    InputReader inputs(run);
    run.forEachRow([&](ResultRow& row, std::string_view) {
        inputs.fitIfPossible(row);
        for (const ResultOutput& output : row.outputs)
            for (const Prediction& found : output.predictions) {
                picture.write(table, row, output, found.box);
                writeDetection(table, output, found);
                run.countWritten();
            }
    });
    table.commit();
}

void writeCountTable(ExportRun& run) {
    const std::vector<OutputSurvey>& outputs = run.survey().outputs;
    PictureColumns picture(run);
    std::vector<std::string> headings = picture.names();
    for (const OutputSurvey& output : outputs) addCountHeadings(headings, output, outputs.size() > 1);
    CsvFile table(run.draft().path());
    for (const std::string& heading : headings) table.text(heading);
    table.endLine();
    run.forEachRow([&](const ResultRow& row, std::string_view) {
        // Decoding every empty picture would make a table take as long as the job.
        if (run.leavesOutAsDoubtful(row, false)) return;
        run.countWritten();
        picture.write(table, row);
        for (const OutputSurvey& output : outputs) writeCounts(table, row, output, run.doubts());
        table.endLine();
    });
    table.commit();
}

}  // namespace framemill::results

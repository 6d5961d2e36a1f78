#include "engine/results/export/export_run.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/text.h"
#include "engine/base/translation.h"
#include "engine/base/units.h"
#include "engine/results/corrections/corrected_row.h"
#include "engine/results/objects/setup.h"

namespace fs = std::filesystem;

namespace framemill::results {
namespace {

constexpr double shareOfSurvey = 0.2;
constexpr int64_t rowsReadForPreview = 300, filesInPreview = 4;

constexpr auto isAllTracks = [](const auto& output) { return output.name == objects::allTracksOutput; };

}  // namespace

const char* describeDoubt(Doubt::Kind kind) {
    switch (kind) {
    case Doubt::Kind::CutOff: return FM_TR("report", "cut off");
    case Doubt::Kind::Damaged: return FM_TR("report", "damaged");
    case Doubt::Kind::MorePages: return FM_TR("report", "seen only on the first page");
    case Doubt::Kind::Sparse: return FM_TR("report", "sampled less than once a second");
    case Doubt::Kind::Skipped: return FM_TR("report", "skipped by a step");
    case Doubt::Kind::Blank:
    case Doubt::Kind::BlankWithFindings: return FM_TR("report", "nearly all black or white");
    case Doubt::Kind::Crowded: return FM_TR("report", "too crowded for the model to list everything");
    case Doubt::Kind::Unchecked: break;
    }
    return FM_TR("report", "not checked");
}

ExportRun::ExportRun(const ExportRequest& request, const ResultSet& results, const fs::path& destination,
                     const std::function<void(double)>& progress, const std::stop_token& stop, Extent extent)
    : m_request(request),
      m_results(results),
      m_rows(results),
      m_progress(progress),
      m_stop(stop),
      m_extent(extent),
      m_doubts(results),
      m_report{.destination = destination} {
    m_rows.useFinalClasses(results.finalClasses(stop));
    std::string input;
    const bool mayBeBeside = m_results.input().empty() && !destination.empty();
    readRows(0, shareOfSurvey, [&](const ResultRow& row, std::string_view) {
        m_wholeSurvey.add(row);
        m_doubts.survey(row, request.filter);
        if (mayBeBeside && std::exchange(input, row.input) != row.input) refuseIfBeside(input);
    });
    if (m_results.bytes() == 0) throw Refusal("The job has no rows yet, so there is nothing to export.");
}

void ExportRun::prepare(const ExportFormat& format, const ResultFilter& filter) {
    m_format = &format;
    m_filter = filter;
    m_survey = m_wholeSurvey;
    if (hidesAllTracks()) std::erase_if(m_survey.outputs, isAllTracks);
    m_report = {.destination = m_report.destination, .unit = format.unit};
    noteOmissions();
    chooseOutput();
    m_survey.narrow(m_filter);
}

bool ExportRun::hidesAllTracks() const {
    return m_wholeSurvey.outputs.size() > 1 && m_filter.output != objects::allTracksOutput;
}

/// The files of a staged batch lie anywhere, so their folders are known only from the rows.
void ExportRun::refuseIfBeside(const std::string& input) const {
    const fs::path folder = m_results.inputPath(input).parent_path();
    if (folder == m_report.destination.parent_path())
        throw Refusal(folder.string() +
                      " holds inputs of the job, and is never written to. Export elsewhere.");
}

void ExportRun::chooseOutput() {
    std::vector<std::string> all, candidates;
    for (const OutputSurvey& output : m_survey.outputs) {
        all.push_back(output.name);
        if (!output.isClassification) candidates.push_back(output.name);
    }
    if (!m_filter.output.empty() && std::ranges::count(all, m_filter.output) == 0)
        throw Refusal(fmt::format("No output '{}' holds detections or classes. The rows have: {}.",
                                  m_filter.output,
                                  all.empty() ? "none" : fmt::to_string(fmt::join(all, ", "))));
    if (!m_filter.output.empty() || !m_format->needsOneOutput) return;
    requirePredictions();
    if (candidates.empty()) candidates = all;
    if (candidates.size() > 1 && std::ranges::count(candidates, "predictions") == 0)
        throw Refusal(fmt::format("This format takes one output. Choose among {} with --workflow-output.",
                                  fmt::join(candidates, ", ")));
    m_filter.output = candidates.size() == 1 ? candidates.front() : "predictions";
    if (all.size() > 1) note("Of the Workflow's outputs, this is '" + m_filter.output + "'.");
}

void ExportRun::noteOmissions() {
    if (m_results.wasEdited())
        note(
            "results.jsonl has been edited, so these may not be the job's numbers. Run the job again to have "
            "it restored.");
    m_report.isJobComplete = m_results.isComplete();
    if (!m_report.isJobComplete) note("The job has inputs left. This is what it has done so far.");
    int64_t failures = 0;
    std::string input;
    m_results.forEachFailure([&](const Failure& failure) {
        ++failures;
        if (std::exchange(input, failure.path) != failure.path) ++m_report.failedInputs;
    });
    if (failures > 0)
        note("The job had " + formatCount(failures, "failure") +
             ": see failures.jsonl. What failed has no rows.");
    std::vector<std::string> classes;
    for (const OutputSurvey& output : m_survey.outputs)
        for (const auto& [name, id] : output.classIds) classes.push_back(name);
    for (const std::string& name : m_filter.classes)
        if (std::ranges::count(classes, name) == 0)
            note("No row has the class '" + name + "'." + didYouMean(name, classes));
}

void ExportRun::requirePredictions() const {
    if (m_survey.outputs.empty())
        throw Refusal(
            "The rows hold no detections or classes. Add a model's `predictions` to the Workflow's "
            "outputs, and run it again.");
}

void ExportRun::requireBoxes() const {
    if (output().isClassification)
        throw Refusal(
            fmt::format("The format '{}' needs boxes, but the output '{}' is a classifier's. Try "
                        "'sorted' or 'csv'.",
                        m_format->name, output().name));
    if (!output().obstacle.empty())
        throw Refusal(output().obstacle + " The formats 'counts', 'sorted' and 'jsonl' need no positions.");
}

bool ExportRun::readRows(double firstShare, double lastShare, const RowVisitor& visit, bool needsLines) {
    constexpr int64_t steps = 400;
    const int64_t allBytes = m_results.bytes();
    int64_t number = 0, bytes = 0, step = -1;
    const auto readRow = [&](RowPlace place, std::string_view line) {
        if (m_progress && std::exchange(step, bytes * steps / allBytes) != bytes * steps / allBytes)
            m_progress(std::lerp(firstShare, lastShare, double(step) / steps));
        if (isPreview() && number == rowsReadForPreview) throw PreviewIsFull();
        bytes += place.bytes;
        ++number;
        ResultRow row;
        try {
            row = m_rows.read(line);
        } catch (const InputError& error) {
            throw Refusal(
                fmt::format("Row {} of {} is damaged. {} Correct or remove it, or run the job again.", number,
                            m_results.rowFile().string(), error.what()));
        }
        if (!row.isCorrected || !needsLines) return visit(row, line);
        if (losesDrawnBoxes(row))
            note(
                "The Workflow changed its pictures, so the rows have no place for boxes that were added or "
                "moved. The other formats have them.");
        visit(row, correctedLine(line, row));
    };
    try {
        m_results.forEachLine(readRow, 0, m_stop);
        return true;
    } catch (const PreviewIsFull&) {
        if (number < rowsReadForPreview) throw;
        return false;
    }
}

void ExportRun::forEachRow(const RowVisitor& visit, bool needsLines) {
    std::optional<std::string> unreadable;
    const bool isWhole = readRows(
        shareOfSurvey, 1,
        [&](ResultRow& row, std::string_view line) {
            if (hidesAllTracks()) std::erase_if(row.outputs, isAllTracks);
            if (unreadable == row.input || !m_filter.apply(row)) return;
            try {
                visit(row, line);
                ++m_report.rows;
                m_report.predictions += row.countPredictions();
            } catch (const InputError& error) {
                unreadable = row.input;
                countUnreadable(error);
            }
        },
        needsLines);
    if (!isWhole) m_rowsReadIfCut = rowsReadForPreview;
}

void ExportRun::countWritten(int64_t count) {
    m_report.written += count;
    if (isPreview() && m_format->writesFolder && m_report.written >= filesInPreview) throw PreviewIsFull();
}

void ExportRun::fit(ResultRow& row, std::optional<Size> size) {
    bool fitsFile = true;
    for (ResultOutput& output : row.outputs) {
        if (!output.isClassification && !output.predictions.empty()) noteDoubts(output, size);
        fitsFile &= m_rows.fit(output, size);
        if (output.placing == Placing::Enclosed)
            note("The detections of '" + output.name +
                 "' were found in a tilted or warped picture. Each box is the upright one around what was "
                 "found, and may be wider than its object.");
        if (!output.obstacle.empty()) note(output.obstacle + " Their positions were left out.");
    }
    if (!fitsFile) throw InputError(Cause::Changed, changedFileText(row.input));
}

void ExportRun::noteDoubts(const ResultOutput& output, std::optional<Size> size) {
    if (m_rows.isInDoubt(output))
        note(
            "No job.json beside the rows says whether the Workflow turned or warped its pictures, or resized "
            "their crops. If it did, the positions are wrong: export from the job's own folder.");
    if (size && output.imageSize.area() > 0 && output.imageSize != size && !m_rows.needsInputSize(output))
        note(
            "Some results are for a picture of another size than their file, and were scaled to fit the "
            "file.");
}

void ExportRun::addFile(const std::string& name, const std::string& input) {
    if (m_request.linksInputs)
        m_draft->link(name, m_results.seenFileOf(input));
    else
        m_draft->copy(name, m_results.seenFileOf(input));
}

std::optional<Doubt::Kind> ExportRun::doubtAbout(const ResultRow& row, bool mayDecode) {
    const std::optional<Doubt::Kind> doubt = m_doubts.about(row, m_filter.output);
    if (doubt || row.countPredictions() > 0 || !m_doubts.isUnchecked(row)) return doubt;
    if (row.frame || !mayDecode) {
        note(
            "These results, like those of release 0.1.0, do not record which files were damaged or too dark. "
            "To tell such files from empty ones, run the job again with --overwrite.");
        return std::nullopt;
    }
    const Doubts now = examinePicture(m_results.inputPath(row.input), m_results.bands());
    return now.list().empty() ? std::nullopt : std::optional(now.list().front().kind);
}

bool ExportRun::leavesOutAsDoubtful(const ResultRow& row, bool mayDecode) {
    const std::optional<Doubt::Kind> doubt = doubtAbout(row, mayDecode);
    if (doubt) countDoubtful(row.input, *doubt);
    return doubt.has_value();
}

void ExportRun::countDoubtful(const std::string& input, Doubt::Kind kind) {
    if (std::exchange(m_lastDoubtful, input) == input) return;
    ++m_doubtfulInputs[kind];
    ++m_report.doubtfulInputs;
}

void ExportRun::noteDoubtful() {
    if (m_report.doubtfulInputs == 0) return;
    std::vector<std::string> reasons;
    reasons.reserve(m_doubtfulInputs.size());
    for (const auto& [kind, count] : m_doubtfulInputs)
        reasons.push_back(formatCount(count) + " " + describeDoubt(kind));
    m_report.notes.insert(
        m_report.notes.begin(),
        fmt::format("{} could not be seen properly: {}. If nothing was found in such a file, it {}.",
                    formatCount(m_report.doubtfulInputs, "input"), fmt::join(reasons, ", "),
                    m_format->sortsInputs ? "is in `unsure`, not in `empty`" : "does not count as empty"));
}

void ExportRun::note(const std::string& text) {
    constexpr size_t mostNotes = 20;
    if (m_report.notes.size() < mostNotes && std::ranges::count(m_report.notes, text) == 0)
        m_report.notes.push_back(text);
}

void ExportRun::countLack(const std::string& input, const std::string& lack, const std::string& remedy) {
    ++m_lacks.try_emplace(lack, Lack{input, remedy}).first->second.inputs;
}

void ExportRun::noteLacks() {
    // These come first, since the window shows only a few notes.
    for (const auto& [text, lack] : std::exchange(m_lacks, {}))
        m_report.notes.insert(
            m_report.notes.begin(),
            fmt::format("{} {} {}. The first is {}. {}", formatCount(lack.inputs, "file"),
                        lack.inputs == 1 ? "has" : "have", text, lack.firstInput, lack.remedy));
}

void ExportRun::countUnreadable(const InputError& error) {
    if (m_report.unreadableInputs++ == 0) m_firstUnreadable = error.what();
}

void ExportRun::noteUnreadable() {
    if (m_report.unreadableInputs == 0) return;
    m_report.notes.insert(
        m_report.notes.begin(),
        fmt::format("{} could not be read. The first: {} If the files have moved, say where with --input.",
                    formatCount(m_report.unreadableInputs, "input"), m_firstUnreadable));
}

void ExportRun::refuse(std::string reason) {
    noteLacks();
    noteUnreadable();
    for (const std::string& text : m_report.notes) reason += "\n" + text;
    throw Refusal(reason);
}

ExportReport ExportRun::finish() {
    if (m_report.unreadableInputs > 0 && m_report.rows == 0) refuse("Nothing was exported.");
    if (m_format->unit == ExportUnit::Row) m_report.written = m_report.rows;
    noteDoubtful();
    noteLacks();
    noteUnreadable();
    if (m_stop.stop_requested()) throw Stopped();
    m_draft->commit();
    if (m_progress) m_progress(1);
    return m_report;
}

std::string stemOf(const ResultRow& row) {
    const fs::path stem = fs::path(row.input).replace_extension();
    if (!row.frame) return stem.string();
    return fmt::format("{}/{}-{:07}", stem.string(), stem.filename().string(), *row.frame);
}

const Keypoint* seenKeypoint(const Prediction& found, int id) {
    // Ultralytics takes a point for visible from this score on.
    constexpr double leastConfidence = 0.5;
    const auto point = std::ranges::find(found.keypoints, id, &Keypoint::classId);
    return point != found.keypoints.end() && point->confidence >= leastConfidence ? &*point : nullptr;
}

}  // namespace framemill::results

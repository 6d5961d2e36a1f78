#pragma once

#include <exception>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/errors.h"
#include "engine/results/doubt_reader.h"
#include "engine/results/export/draft.h"
#include "engine/results/export/export.h"
#include "engine/results/export/survey.h"
#include "engine/results/result_set.h"
#include "engine/results/row_reader.h"

namespace framemill::results {

/// One export under way: what a format reads, where it writes, and how it speaks to the user.
class ExportRun {
public:
    using RowVisitor = std::function<void(ResultRow& row, std::string_view line)>;

    /// A preview reads only the first rows, and ends a folder after a few files by throwing PreviewIsFull.
    enum class Extent { Whole, Preview };
    struct PreviewIsFull : std::exception {};
    static constexpr size_t rowsInPreview = 20;

    /// Surveys the rows. All arguments but `destination` must outlive it. Throws as exportResults() does.
    ExportRun(const ExportRequest& request, const ResultSet& results,
              const std::filesystem::path& destination, const std::function<void(double)>& progress,
              const std::stop_token& stop, Extent extent = Extent::Whole);
    /// Before all else, and again to try another format. `format` must outlive it. Throws Refusal.
    void prepare(const ExportFormat& format, const ResultFilter& filter);
    void beginDraft() { m_draft.emplace(m_report.destination, m_format->writesFolder); }

    const ExportRequest& request() const { return m_request; }
    bool isPreview() const { return m_extent == Extent::Preview; }
    /// 0 unless forEachRow() has left rows unread.
    int64_t rowsReadIfCut() const { return m_rowsReadIfCut; }
    const ResultSet& results() const { return m_results; }
    const RowReader& rows() const { return m_rows; }
    const std::stop_token& stop() const { return m_stop; }
    /// The request's, with the output chosen for a format that needs one.
    ResultFilter& filter() { return m_filter; }
    /// Narrowed by the filter.
    const Survey& survey() const { return m_survey; }
    /// For a format that needs one output.
    const OutputSurvey& output() const { return m_survey.outputs.front(); }
    /// These throw Refusal: if no output holds predictions, and if the one output is a classifier's, or
    /// its boxes have no known place in the input.
    void requirePredictions() const;
    void requireBoxes() const;
    Draft& draft() { return *m_draft; }

    /// Visits the rows that pass the filter, as it leaves them. Call it once. If `visit` throws InputError,
    /// the user is told that the row's input was left out, and its other rows are skipped.
    /// The row is corrected, and its line is too if the format `needsLines`.
    void forEachRow(const RowVisitor& visit, bool needsLines = false);
    /// Fits the row's geometry to its file, as RowReader::fit() does, and notes what is lost. Throws
    /// InputError, afterwards, if the row cannot have come from a file of that `size`.
    void fit(ResultRow& row, std::optional<Size> size);
    /// Copies or links an input's file into the draft, as the request says.
    void addFile(const std::string& name, const std::string& input);

    const DoubtReader& doubts() const { return m_doubts; }
    /// DoubtReader::about(), for a row that the filter has passed. With `mayDecode`, a picture of which there
    /// is no record is examined now.
    std::optional<Doubt::Kind> doubtAbout(const ResultRow& row, bool mayDecode = true);
    /// Whether the row is left out for doubtAbout() it, which is then counted.
    bool leavesOutAsDoubtful(const ResultRow& row, bool mayDecode = true);
    /// The rows of one input must come together.
    void countDoubtful(const std::string& input, Doubt::Kind kind);

    /// In the format's unit. Rows are counted by forEachRow().
    void countWritten(int64_t count = 1);
    /// The format says why in a note.
    void countLostPredictions(int64_t count = 1) { m_report.lostPredictions += count; }
    /// Each text counts once.
    void note(const std::string& text);
    /// Counts an input for a note such as "3 files have no time. The first is a.jpg. Set it." `lack` is what
    /// follows "have".
    void countLack(const std::string& input, const std::string& lack, const std::string& remedy);
    /// Counts an input whose file the format needed, and could not read.
    void countUnreadable(const InputError& error);
    /// Throws Refusal, with the notes so far.
    [[noreturn]] void refuse(std::string reason);

    ExportReport finish();

private:
    /// Gives whether it has read all.
    bool readRows(double firstShare, double lastShare, const RowVisitor& visit, bool needsLines = false);
    bool hidesAllTracks() const;
    void chooseOutput();
    void noteOmissions();
    void noteDoubts(const ResultOutput& output, std::optional<Size> size);
    void noteUnreadable();
    void noteDoubtful();
    void noteLacks();
    void refuseIfBeside(const std::string& input) const;

    const ExportRequest& m_request;
    const ExportFormat* m_format = nullptr;
    const ResultSet& m_results;
    RowReader m_rows;
    const std::function<void(double)>& m_progress;
    const std::stop_token& m_stop;
    Extent m_extent;
    int64_t m_rowsReadIfCut = 0;
    ResultFilter m_filter;
    Survey m_wholeSurvey;
    Survey m_survey;
    DoubtReader m_doubts;
    std::map<Doubt::Kind, int64_t> m_doubtfulInputs;
    std::string m_lastDoubtful;
    ExportReport m_report;
    std::string m_firstUnreadable;
    struct Lack {
        std::string firstInput;
        std::string remedy;
        int64_t inputs = 0;
    };
    std::map<std::string, Lack> m_lacks;
    std::optional<Draft> m_draft;
};

/// The input without its extension, and for a video's row with the frame: "site/gate/gate-0000006".
std::string stemOf(const ResultRow& row);

/// As in "cut off".
const char* describeDoubt(Doubt::Kind kind);

/// Null for one that the model did not see. It gives those too, with a guessed place and a low score.
const Keypoint* seenKeypoint(const Prediction& found, int id);

/// These throw Refusal: without videos and counters, and if no prediction or no object has a place on a map.
void checkIntervals(ExportRun& run);
void foreseePlaces(ExportRun& run);
void foreseeObjectPlaces(ExportRun& run);

// The formats. Each writes run.draft().path().

void writeDetectionTable(ExportRun& run);
void writeCountTable(ExportRun& run);
void writeIntervalTable(ExportRun& run);
void writeObjectTable(ExportRun& run);
void writeEventTable(ExportRun& run);
void writeClassTable(ExportRun& run);
void writeObjectWorkbook(ExportRun& run);
void writeReport(ExportRun& run);
void writeObjectGeoJson(ExportRun& run);
void writeObjectGeoPackage(ExportRun& run);
void writeCoco(ExportRun& run);
void writeYolo(ExportRun& run);
void writeMegaDetector(ExportRun& run);
void writeGeoJson(ExportRun& run);
void writeGeoPackage(ExportRun& run);
void writeCrops(ExportRun& run);
void writeSortedFolders(ExportRun& run);
void writeAnnotatedImages(ExportRun& run);
void writeFilteredRows(ExportRun& run);
void writeResultArchive(ExportRun& run);

}  // namespace framemill::results

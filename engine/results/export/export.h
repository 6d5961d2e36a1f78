#pragma once

// Turns a job's rows into what other tools read. docs/reference/exports.md describes each format.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/results/export/preview.h"
#include "engine/results/result_row.h"

namespace framemill::results {

class ResultSet;

/// What an export is made of, for saying how much was written.
enum class ExportUnit { Row, Line, Picture, File, Feature, Object };

enum class ExportPurpose { HandingOver, Tables, Maps, Pictures, OtherTools };

struct ExportFormat {
    /// As after `--format`.
    const char* name;
    /// These two are marked for translation, in the context "export".
    const char* title;
    const char* description;
    /// A name for what it writes, such as "detections.csv".
    const char* suggestedName;
    ExportPurpose purpose = ExportPurpose::OtherTools;
    ExportUnit unit = ExportUnit::Row;
    bool writesFolder = false;
    /// It cannot tell outputs apart, so where the rows have several, the filter must name one.
    bool needsOneOutput = false;
    /// Whether it heeds these members of ExportRequest.
    bool takesCaptureColumns = false;
    bool takesInterval = false;
    bool takesLinks = false;
    bool takesBoxesOnly = false;
    bool takesLanguage = false;
    /// It has a place for the inputs in which nothing is kept, so a filter need not leave them out.
    bool sortsInputs = false;
    /// It follows the clocks of objects::Setup.
    bool tellsTimes = false;
};

/// In the order of their purposes.
std::span<const ExportFormat> exportFormats();

struct ExportRequest {
    /// An ExportFormat::name.
    std::string format;
    /// The file or folder to make. If empty, a free name in `exports` in the job's output folder.
    std::filesystem::path destination;
    /// An existing file may be replaced. A folder that holds anything never is.
    bool overwrite = false;
    ResultFilter filter;

    /// Adds when and where each photo or frame was taken.
    bool addsCaptureColumns = false;
    int64_t intervalSeconds = int64_t{15} * 60;
    /// Symbolic links to the input files, instead of copies.
    bool linksInputs = false;
    /// Without labels, outlines and keypoints.
    bool drawsBoxesOnly = false;
    /// Of our own words: "en" or "ko".
    std::string language = "en";
};

struct ExportReport {
    std::filesystem::path destination;
    /// What the destination holds.
    int64_t written = 0;
    ExportUnit unit = ExportUnit::Row;
    /// What passed the filter.
    int64_t rows = 0;
    int64_t predictions = 0;
    /// Inputs whose files the format needed and could not read. The notes say why.
    int64_t unreadableInputs = 0;
    /// Those that failed in the job, in whole or in part.
    int64_t failedInputs = 0;
    /// Those that are not given as empty, in whole or in part, because of a Doubt.
    int64_t doubtfulInputs = 0;
    /// Predictions for which the format had no place.
    int64_t lostPredictions = 0;
    bool isJobComplete = true;
    /// What the user should know, in sentences. Those on what was left out come first.
    std::vector<std::string> notes;

    /// Whether nothing was left out, but for what the filter drops.
    bool isWhole() const {
        return isJobComplete && unreadableInputs + failedInputs + doubtfulInputs + lostPredictions == 0;
    }
};

/// Exports the rows, in memory that grows only with the number of files written. The destination appears
/// whole or not at all. `progress` is called on this thread, at most 1,000 times, with a number from 0 to 1.
/// Throws Refusal for a request that cannot be met, Stopped, and StorageError.
ExportReport exportResults(const ResultSet& results, const ExportRequest& request,
                           const std::function<void(double)>& progress = {},
                           const std::stop_token& stop = {});

/// Runs a small part of the export, whatever its destination, and leaves nothing behind. A workbook and a
/// report show their totals by class. Throws as exportResults() does.
ExportPreview previewExport(const ResultSet& results, ExportRequest request,
                            const std::stop_token& stop = {});

/// For each of exportFormats(), why it cannot work for these rows, or "". `output` is for the formats that
/// need one. It reads all rows. Throws Stopped, StorageError, and Refusal if no format can work.
std::vector<std::string> findExportObstacles(const ResultSet& results, const std::string& output = "",
                                             const std::stop_token& stop = {});

/// The seconds in "30s", "15m", "1h" or "1d". Throws Refusal.
int64_t parseInterval(std::string_view text);

}  // namespace framemill::results

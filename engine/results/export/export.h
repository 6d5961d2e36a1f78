#pragma once

// Turns a job's rows into what other tools read. docs/exports.md describes each format.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "engine/results/result_row.h"

namespace framemill::results {

class ResultSet;

struct ExportFormat {
    /// As after `--format`.
    const char* name;
    /// These two are marked for translation, in the context "export".
    const char* title;
    const char* description;
    /// A name for what it writes, such as "detections.csv".
    const char* suggestedName;
    bool writesFolder = false;
    /// It cannot tell outputs apart, so where the rows have several, the filter must name one.
    bool needsOneOutput = false;
    /// Whether it heeds these members of ExportRequest.
    bool takesCaptureColumns = false;
    bool takesInterval = false;
    bool takesLinks = false;
};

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
};

struct ExportReport {
    std::filesystem::path destination;
    /// What passed the filter.
    int64_t rows = 0;
    int64_t predictions = 0;
    /// Inputs whose files the format needed and could not read. The notes say why.
    int64_t unreadableInputs = 0;
    /// What the user should know, in sentences.
    std::vector<std::string> notes;
};

/// Exports the rows, in memory that grows only with the number of files written. The destination appears
/// whole or not at all. `progress` is called on this thread, at most 1,000 times, with a number from 0 to 1.
/// Throws Refusal for a request that cannot be met, Stopped, and StorageError.
ExportReport exportResults(const ResultSet& results, const ExportRequest& request,
                           const std::function<void(double)>& progress = {},
                           const std::stop_token& stop = {});

/// The seconds in "30s", "15m", "1h" or "1d". Throws Refusal.
int64_t parseInterval(std::string_view text);

}  // namespace framemill::results

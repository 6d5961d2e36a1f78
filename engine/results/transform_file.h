#pragma once

// Where transform records are kept. In a job's row file each follows its row on the same line, so whatever
// commits, merges or sorts rows does the same for them. The export copies the two apart, into results.jsonl
// and transforms.jsonl, and the row file stays. Everything here throws StorageError.

#include <filesystem>
#include <optional>
#include <string>
#include <utility>

#include "engine/base/os/file.h"
#include "engine/results/result_row.h"
#include "engine/workflow/value.h"

namespace framemill::results {

class OutputFolder;

/// A file beside a row file, and its other generations, which says that some row may have a record. It spares
/// other jobs a search. After an export it holds the outputs' entries for job.json.
std::filesystem::path transformsMark(const std::filesystem::path& rowFile);
/// Call it before such a row is committed.
void markTransforms(const std::filesystem::path& rowFile);
bool hasTransforms(const std::filesystem::path& rowFile);

/// These two take a sorted row file, and write a synced file with a line for every row.
void copyRowsAlone(const std::filesystem::path& rowFile, const std::filesystem::path& target);
void copyTransformsAlone(const std::filesystem::path& rowFile, const std::filesystem::path& target);

/// `coordinates` for the folder's next job.json. What the present one says of rows without records is kept.
Value coordinatesForReport(const OutputFolder& output, bool hasRows);
/// Without the outputs for which it only points to the records.
Value withoutRecordedOutputs(const Value& coordinates);

/// Finds records in a transforms.jsonl of any size, fastest in the rows' order. For one thread at a time.
class TransformFile {
public:
    explicit TransformFile(const std::filesystem::path& path);

    /// Empty if the row has none. Throws InputError (BadRow) for a damaged file.
    std::string recordOf(const ResultRow& row);

private:
    /// The input and the frame.
    using Key = std::pair<std::string, std::optional<int64_t>>;
    struct Line {
        std::string text;
        Key key;
        /// Where the next begins.
        int64_t end = 0;
    };

    /// Up to and with the next line break.
    std::string restOfLine(int64_t offset) const;
    /// Nothing at the file's end.
    std::optional<Line> lineAt(int64_t offset);
    std::optional<Line> firstLineFrom(const Key& key);

    File m_file;
    int64_t m_size = m_file.size();
    RowParser m_parser;
    /// The last question, and the first line that is not before it.
    std::optional<Key> m_asked;
    std::optional<Line> m_line;
};

}  // namespace framemill::results

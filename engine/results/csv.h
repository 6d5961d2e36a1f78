#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "engine/base/csv_writer.h"
#include "engine/base/json.h"
#include "engine/base/os/file.h"

namespace framemill::results {

/// A table for a spreadsheet, which takes the place of `path` when it is committed. Throws StorageError.
class CsvFile : public CsvWriter {
public:
    explicit CsvFile(const std::filesystem::path& path);

    void commit() { m_file.commit(); }

private:
    void write(std::string_view line);

    ReplacingFile m_file;
    bool m_isEmpty = true;
};

/// Lays rows of results.jsonl out as Roboflow's CSV: a column for each key, with lists and objects as JSON.
/// Of several lines, it reads the first. Throws InputError if that is not JSON.
class CsvLayout {
public:
    /// Adds the keys that are new, in order. Give it a row of each shape before writing.
    void addColumnsOf(std::string_view row);

    /// Nothing if there are no columns.
    void writeHeader(CsvWriter& table) const;
    void writeRow(CsvWriter& table, std::string_view row);

private:
    Json read(std::string_view row) { return m_row.read(row.substr(0, row.find('\n'))); }

    std::vector<std::string> m_keys;
    JsonDocument m_row{"null", JsonAuthor::Framemill};
};

}  // namespace framemill::results

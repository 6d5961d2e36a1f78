#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/base/os/file.h"

namespace framemill::results {

/// A table for a spreadsheet, written cell by cell. Throws StorageError.
class CsvFile {
public:
    explicit CsvFile(const std::filesystem::path& path);

    CsvFile& text(std::string_view value);
    /// Rounded to `decimals`. The cell is empty without a value.
    CsvFile& number(std::optional<double> value, int decimals = 0);
    /// Leaves them empty.
    CsvFile& skip(int cells);
    void endLine();
    void commit() { m_file.commit(); }

private:
    ReplacingFile m_file;
    std::string m_line;
};

}  // namespace framemill::results

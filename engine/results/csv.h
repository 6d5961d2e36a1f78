#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace framemill::results {

/// Begins each of our CSV files. Without it, Excel reads UTF-8 in the system's own encoding.
constexpr std::string_view csvByteOrderMark = "\xef\xbb\xbf";

/// Appends a cell, quoted if need be. Text that a spreadsheet would run as a formula gets an apostrophe
/// first.
void appendCsvText(std::string& line, std::string_view text);

/// Lays rows of results.jsonl out as Roboflow's CSV: a column for each key, with lists and objects as JSON.
class CsvLayout {
public:
    /// Adds the keys that are new, in order. Give it a row of each shape before asking for lines.
    void addColumnsOf(std::string_view row);

    /// Empty if there are no columns.
    std::string header() const;
    std::string line(std::string_view row) const;

private:
    /// As quoted in JSON.
    std::vector<std::string> m_keys;
};

}  // namespace framemill::results

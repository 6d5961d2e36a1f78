#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace framemill::inline base {

/// Writes a table cell by cell, placing the commas and the quotes.
class CsvWriter {
public:
    /// Hears of each line, with its line break.
    using Sink = std::function<void(std::string_view)>;
    enum class Quoting {
        /// Also around semicolons and tabs, at which some spreadsheets would begin a new cell.
        ForSpreadsheets,
        /// Only where RFC 4180 needs it, as Python does.
        Minimal,
    };

    explicit CsvWriter(Sink sink, Quoting quoting = Quoting::ForSpreadsheets)
        : m_sink(std::move(sink)), m_quoting(quoting) {}

    /// What a spreadsheet would run as a formula gets an apostrophe first.
    CsvWriter& text(std::string_view value);
    /// Without that apostrophe, as a negative number needs.
    CsvWriter& literal(std::string_view value);
    /// Rounded to `decimals`. The cell is empty without a value.
    CsvWriter& number(std::optional<double> value, int decimals = 0);
    /// Leaves them empty.
    CsvWriter& skip(int cells);
    /// After at least one cell.
    void endLine();

private:
    Sink m_sink;
    Quoting m_quoting;
    std::string m_line;
};

}  // namespace framemill::inline base

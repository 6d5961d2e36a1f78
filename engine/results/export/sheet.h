#pragma once

// A table of typed cells, which becomes a CSV file, a sheet of a workbook, a map's fields or part of a
// report.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <variant>
#include <vector>

namespace framemill::results {

struct Sheet {
    struct Number {
        double value = 0;
        int decimals = 0;
    };
    /// As objects::Object::start has it, so it may lack a date. Never NaN.
    struct Time {
        double seconds = 0;
        bool isDay = false;
    };
    using Cell = std::variant<std::monostate, std::string, Number, Time>;
    using Cells = std::vector<Cell>;

    /// Our own words, and never the user's: at most 27 letters and spaces.
    std::string name;
    std::vector<std::string> headings;
    size_t rows = 0;
    /// At most one for each heading. There may be millions of rows, so they are made when they are written.
    std::function<Cells(size_t row)> cellsOf;
    bool endsInTotal = false;

    static Sheet holding(std::string name, std::vector<std::string> headings, std::vector<Cells> rows);
};

inline Sheet::Cell countCell(int64_t count) {
    return Sheet::Number{double(count)};
}
/// For people: with commas between thousands.
std::string textOfCell(const Sheet::Cell& cell);

/// Throws StorageError, and what `cellsOf` does.
void writeCsvSheet(const std::filesystem::path& file, const Sheet& sheet);

}  // namespace framemill::results

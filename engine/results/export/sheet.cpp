#include "engine/results/export/sheet.h"

#include <cmath>

#include <fmt/format.h>

#include "engine/base/units.h"
#include "engine/results/csv.h"
#include "engine/results/objects/objects.h"

namespace framemill::results {

Sheet Sheet::holding(std::string name, std::vector<std::string> headings, std::vector<Cells> rows) {
    const size_t count = rows.size();
    return {std::move(name), std::move(headings), count,
            [rows = std::move(rows)](size_t row) { return rows[row]; }};
}

std::string textOfCell(const Sheet::Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) return *text;
    if (const auto* time = std::get_if<Sheet::Time>(&cell))
        return objects::timeText(time->seconds).substr(0, time->isDay ? 10 : std::string::npos);
    const auto* number = std::get_if<Sheet::Number>(&cell);
    if (!number) return {};
    return number->decimals == 0 ? formatCount(std::llround(number->value))
                                 : fmt::format("{:.{}f}", number->value, number->decimals);
}

void writeCsvSheet(const std::filesystem::path& file, const Sheet& sheet) {
    CsvFile table(file);
    for (const std::string& heading : sheet.headings) table.text(heading);
    table.endLine();
    for (size_t row = 0; row < sheet.rows; ++row) {
        const Sheet::Cells cells = sheet.cellsOf(row);
        for (const Sheet::Cell& cell : cells) {
            if (const auto* number = std::get_if<Sheet::Number>(&cell))
                table.number(number->value, number->decimals);
            else
                table.text(textOfCell(cell));
        }
        table.skip(int(sheet.headings.size() - cells.size())).endLine();
    }
    table.commit();
}

}  // namespace framemill::results

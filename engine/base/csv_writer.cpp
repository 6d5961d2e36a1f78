#include "engine/base/csv_writer.h"

#include <iterator>

#include <fmt/format.h>

#include "engine/base/units.h"

namespace framemill::inline base {

CsvWriter& CsvWriter::text(std::string_view value) {
    return value.find_first_of("=+-@\t\r") == 0 ? literal('\'' + std::string(value)) : literal(value);
}

CsvWriter& CsvWriter::literal(std::string_view value) {
    const std::string_view special = m_quoting == Quoting::Minimal ? ",\"\r\n" : ",\"\r\n;\t";
    const bool isQuoted = value.find_first_of(special) != std::string_view::npos;
    if (isQuoted) m_line += '"';
    for (const char letter : value) m_line.append(letter == '"' ? 2 : 1, letter);
    if (isQuoted) m_line += '"';
    return skip(1);
}

CsvWriter& CsvWriter::number(std::optional<double> value, int decimals) {
    if (value) fmt::format_to(std::back_inserter(m_line), "{}", rounded(*value, decimals));
    return skip(1);
}

CsvWriter& CsvWriter::skip(int cells) {
    m_line.append(cells, ',');
    return *this;
}

void CsvWriter::endLine() {
    m_line.back() = '\n';
    m_sink(m_line);
    m_line.clear();
}

}  // namespace framemill::inline base

#include "engine/base/csv_writer.h"

#include <algorithm>
#include <iterator>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/base/units.h"

namespace framemill::inline base {

CsvWriter& CsvWriter::text(std::string_view value) {
    return value.find_first_of("=+-@\t\r") == 0 ? literal('\'' + std::string(value)) : literal(value);
}

CsvWriter& CsvWriter::literal(std::string_view value) {
    const std::string_view special = m_quoting == Quoting::Minimal ? ",\"\r\n" : ",\"\r\n;\t";
    const bool isQuoted = value.find_first_of(special) != std::string_view::npos;
    if (isQuoted) m_line += '"';
    while (!value.empty()) {
        const size_t length = uint8_t(value[0]) < 0x80 ? 1 : utf8CharacterLength(value);
        if (value[0] == '"') m_line += '"';
        // One byte of a name in another encoding would make readers reject the whole file.
        if (length == 0) m_line += fmt::format("\\x{:02x}", uint8_t(value[0]));
        m_line += value.substr(0, length);
        value.remove_prefix(std::max<size_t>(length, 1));
    }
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

#include "engine/results/export/csv_file.h"

#include <iterator>

#include <fmt/format.h>

#include "engine/results/csv.h"
#include "engine/results/export/export_run.h"

namespace framemill::results {

CsvFile::CsvFile(const std::filesystem::path& path) : m_file(path) {
    m_file.write(csvByteOrderMark);
}

CsvFile& CsvFile::text(std::string_view value) {
    appendCsvText(m_line, value);
    return skip(1);
}

CsvFile& CsvFile::number(std::optional<double> value, int decimals) {
    if (value) fmt::format_to(std::back_inserter(m_line), "{}", rounded(*value, decimals));
    return skip(1);
}

CsvFile& CsvFile::skip(int cells) {
    m_line.append(cells, ',');
    return *this;
}

void CsvFile::endLine() {
    m_line.back() = '\n';
    m_file.write(m_line);
    m_line.clear();
}

}  // namespace framemill::results

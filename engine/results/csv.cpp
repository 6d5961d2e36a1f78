#include "engine/results/csv.h"

#include <algorithm>
#include <utility>

namespace framemill::results {
namespace {

void writeCell(CsvWriter& table, Json value) {
    switch (value.type()) {
    case Json::Type::Null: table.skip(1); break;
    case Json::Type::Boolean: table.literal(value.boolean() == true ? "True" : "False"); break;
    case Json::Type::String: table.text(value.string()); break;
    default: table.literal(value.asPythonWrites());
    }
}

}  // namespace

CsvFile::CsvFile(const std::filesystem::path& path)
    : CsvWriter([this](std::string_view line) { write(line); }), m_file(path) {}

void CsvFile::write(std::string_view line) {
    // Without a byte order mark, Excel reads UTF-8 in the system's own encoding.
    if (std::exchange(m_isEmpty, false)) m_file.write("\xef\xbb\xbf");
    m_file.write(line);
}

void CsvLayout::addColumnsOf(std::string_view row) {
    for (const Json member : read(row))
        if (std::ranges::count(m_keys, member.key()) == 0) m_keys.emplace_back(member.key());
}

void CsvLayout::writeHeader(CsvWriter& table) const {
    for (const std::string& key : m_keys) table.text(key);
    if (!m_keys.empty()) table.endLine();
}

void CsvLayout::writeRow(CsvWriter& table, std::string_view row) {
    const Json members = read(row);
    for (const std::string& key : m_keys) writeCell(table, members[key]);
    table.endLine();
}

}  // namespace framemill::results

#include "engine/results/csv.h"

#include <algorithm>

#include "engine/base/json_text.h"

namespace framemill::results {
namespace {

void appendCell(std::string& line, std::string_view json) {
    if (json.starts_with('"'))
        appendCsvText(line, unquoteJson(json));
    else if (json.starts_with('{') || json.starts_with('['))
        appendCsvText(line, toPythonJson(json));
    else if (json != "null")
        line += json == "true" ? "True" : json == "false" ? "False" : json;
}

}  // namespace

void appendCsvText(std::string& line, std::string_view text) {
    // Where the list separator is a semicolon, a spreadsheet would begin a new cell there.
    const bool isQuoted = text.find_first_of(",;\t\"\r\n") != std::string_view::npos;
    if (isQuoted) line += '"';
    if (text.find_first_of("=+-@\t\r") == 0) line += '\'';
    for (const char letter : text) line.append(letter == '"' ? 2 : 1, letter);
    if (isQuoted) line += '"';
}

void CsvLayout::addColumnsOf(std::string_view row) {
    for (const auto& [key, value] : jsonMembers(row))
        if (std::ranges::count(m_keys, key) == 0) m_keys.emplace_back(key);
}

std::string CsvLayout::header() const {
    std::string text;
    for (const std::string& key : m_keys) {
        appendCell(text, key);
        text += &key == &m_keys.back() ? '\n' : ',';
    }
    return text;
}

std::string CsvLayout::line(std::string_view row) const {
    const auto members = jsonMembers(row);
    std::string text;
    for (const std::string& key : m_keys) {
        for (const auto& [name, value] : members)
            if (name == key) appendCell(text, value);
        text += &key == &m_keys.back() ? '\n' : ',';
    }
    return text;
}

}  // namespace framemill::results

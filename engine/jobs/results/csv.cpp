#include "engine/jobs/results/csv.h"

#include <algorithm>

#include "engine/jobs/results/json_text.h"

namespace framemill {
namespace {

std::string textOf(std::string_view json) {
    if (json == "null") return "";
    if (json == "true") return "True";
    if (json == "false") return "False";
    return json.starts_with('"') ? unquoteJson(json) : toPythonJson(json);
}

void appendCell(std::string& line, std::string_view json) {
    const std::string text = textOf(json);
    const bool isQuoted = text.find_first_of(",\"\r\n") != std::string::npos;
    if (isQuoted) line += '"';
    for (const char letter : text) line.append(letter == '"' ? 2 : 1, letter);
    if (isQuoted) line += '"';
}

}  // namespace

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

}  // namespace framemill

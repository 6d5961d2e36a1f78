#include "engine/base/json_writer.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/base/control_characters.h"
#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace framemill::inline base {
namespace {

/// Values that share their parts take little memory until they are written.
void requireModestLength(const std::string& text) {
    if (text.size() >= 1 << 30) [[unlikely]]
        throw StepError(
            "The row would take more than 1 GiB as JSON. Write fewer outputs, or filter them first.");
}

bool isPlain(char letter) {
    return letter >= 0x20 && letter < 0x7F && letter != '"' && letter != '\\';
}

void appendEscape(std::string& text, char letter, const char* prefix) {
    constexpr std::string_view special = "\"\\\n\r\t", names = "\"\\nrt", digits = "0123456789abcdef";
    text += '\\';
    if (const size_t index = special.find(letter); index != std::string_view::npos) {
        text += names[index];
        return;
    }
    const auto byte = uint8_t(letter);
    text += prefix;
    text += digits[byte >> 4];
    text += digits[byte & 15];
}

}  // namespace

JsonWriter& JsonWriter::key(std::string_view name) {
    string(name);
    m_text += ':';
    m_needsComma = false;
    return *this;
}

JsonWriter& JsonWriter::integer(int64_t value) {
    char buffer[24];
    return raw({buffer, std::to_chars(buffer, std::end(buffer), value).ptr});
}

JsonWriter& JsonWriter::number(double value) {
    if (!std::isfinite(value)) return null();
    beginValue();
    appendFloat(m_text, value);
    return *this;
}

JsonWriter& JsonWriter::string(std::string_view value) {
    beginValue();
    m_text += '"';
    while (!value.empty()) {
        size_t length = std::ranges::find_if_not(value, isPlain) - value.begin();
        if (length == 0 && uint8_t(value[0]) >= 0x80) length = utf8CharacterLength(value);
        if (controlCharacterLength(value) == 2)
            appendEscape(m_text, value[1], "u00");
        else if (length > 0)
            m_text += value.substr(0, length);
        else
            appendEscape(m_text, value[0], uint8_t(value[0]) < 0x80 ? "u00" : "udc");
        value.remove_prefix(std::max<size_t>(length, 1));
    }
    m_text += '"';
    return *this;
}

JsonWriter& JsonWriter::raw(std::string_view json) {
    beginValue();
    m_text += json;
    return *this;
}

JsonWriter& JsonWriter::open(char bracket) {
    beginValue();
    m_text += bracket;
    m_needsComma = false;
    return *this;
}

JsonWriter& JsonWriter::close(char bracket) {
    requireModestLength(m_text);
    m_text += bracket;
    m_needsComma = true;
    return *this;
}

void JsonWriter::beginValue() {
    requireModestLength(m_text);
    if (m_needsComma) m_text += ',';
    m_needsComma = true;
}

}  // namespace framemill::inline base

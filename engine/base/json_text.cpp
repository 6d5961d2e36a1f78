#include "engine/base/json_text.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

#include "engine/base/text.h"

namespace framemill::inline base {
namespace {

/// Removes and gives a whole string, or else one character.
std::string_view takeToken(std::string_view& json) {
    size_t length = 1;
    if (json[0] == '"') {
        while (length < json.size() && json[length] != '"') length += json[length] == '\\' ? 2 : 1;
        length = std::min(length + 1, json.size());
    }
    const std::string_view token = json.substr(0, length);
    json.remove_prefix(length);
    return token;
}

bool opens(char letter) {
    return letter == '{' || letter == '[';
}

bool closes(char letter) {
    return letter == '}' || letter == ']';
}

void appendAsAscii(std::string& text, std::string_view quoted) {
    while (!quoted.empty()) {
        const size_t length = std::max<size_t>(utf8CharacterLength(quoted), 1);
        uint32_t code = uint8_t(quoted[0]) & (length == 1 ? 0xFF : 0x7F >> length);
        for (size_t i = 1; i < length; ++i) code = code << 6 | (uint8_t(quoted[i]) & 0x3F);
        if (code < 0x80)
            text += char(code);
        else if (code < 0x10000)
            text += fmt::format("\\u{:04x}", code);
        else
            text += fmt::format("\\u{:04x}\\u{:04x}", 0xD7C0 + (code >> 10), 0xDC00 + (code & 0x3FF));
        quoted.remove_prefix(length);
    }
}

}  // namespace

std::string indentJson(std::string_view json) {
    std::string text;
    size_t depth = 0;
    const auto breakLine = [&] { text.append(1, '\n').append(2 * depth, ' '); };
    while (!json.empty()) {
        const std::string_view token = takeToken(json);
        if (closes(token[0])) {
            --depth;
            if (!opens(text.back())) breakLine();
        }
        text += token;
        if (token[0] == ':') text += ' ';
        if (opens(token[0])) ++depth;
        if (token[0] == ',' || (opens(token[0]) && !closes(json[0]))) breakLine();
    }
    return text + '\n';
}

std::string toPythonJson(std::string_view json) {
    std::string text;
    while (!json.empty()) {
        const std::string_view token = takeToken(json);
        if (token[0] == '"')
            appendAsAscii(text, token);
        else
            text += token[0];
        if (token[0] == ',' || token[0] == ':') text += ' ';
    }
    return text;
}

std::vector<std::pair<std::string_view, std::string_view>> jsonMembers(std::string_view object) {
    std::vector<std::pair<std::string_view, std::string_view>> members;
    object.remove_prefix(1);
    while (object.starts_with('"')) {
        const std::string_view key = takeToken(object);
        object.remove_prefix(1);
        const std::string_view rest = object;
        for (int depth = 0; depth > 0 || (object[0] != ',' && object[0] != '}');) {
            const char letter = takeToken(object)[0];
            depth += int(opens(letter)) - int(closes(letter));
        }
        members.emplace_back(key, rest.substr(0, rest.size() - object.size()));
        object.remove_prefix(1);
    }
    return members;
}

std::string unquoteJson(std::string_view quoted) {
    std::string text;
    for (size_t i = 1; i + 1 < quoted.size(); ++i) {
        if (quoted[i] != '\\') {
            text += quoted[i];
        } else if (const char escape = quoted[++i]; escape == 'u') {
            // JsonWriter escapes single bytes only, as \u00XX and \udcXX.
            uint8_t byte = 0;
            std::from_chars(&quoted[i + 3], &quoted[i + 5], byte, 16);
            text += char(byte);
            i += 4;
        } else {
            text += escape == 'n' ? '\n' : escape == 'r' ? '\r' : escape == 't' ? '\t' : escape;
        }
    }
    return text;
}

}  // namespace framemill::inline base

#include "engine/base/json.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <limits>
#include <utility>

#include <fmt/format.h>
#include <rapidjson/error/en.h>
#include <rapidjson/reader.h>
#include <unicode/unistr.h>

#include "engine/base/json_writer.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"

namespace framemill::inline base {
namespace {

struct JsonLimits {
    size_t depth;
    size_t values;
};

/// Two bytes of text can make a value of 32, so the length of a text is too weak a bound.
constexpr JsonLimits anyonesLimits{maxJsonDepth, 8'000'000};
constexpr JsonLimits ownLimits{8 * maxJsonDepth, 500'000'000};

/// Receives RapidJSON's events, by the names that it gives them.
// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)
class NodeBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, NodeBuilder> {
public:
    NodeBuilder(std::vector<Json::Node>& nodes, JsonLimits limits) : m_nodes(nodes), m_limits(limits) {}

    bool Null() { return add(Json::Type::Null, "null"); }
    bool Bool(bool value) { return add(Json::Type::Boolean, value ? "true" : "false"); }
    bool RawNumber(const char* text, size_t length, bool) { return add(Json::Type::Number, {text, length}); }
    bool String(const char* text, size_t length, bool) { return add(Json::Type::String, {text, length}); }
    bool Key(const char* text, size_t length, bool) {
        m_key = {text, length};
        return true;
    }
    bool StartObject() { return open(Json::Type::Object); }
    bool StartArray() { return open(Json::Type::List); }
    bool EndObject(size_t) { return close(); }
    bool EndArray(size_t) { return close(); }

private:
    [[noreturn]] void refuseSize() const {
        throw InputError(Cause::BadJson,
                         fmt::format("JSON with more than {} million values. Shorten its lists.",
                                     m_limits.values / 1'000'000));
    }

    bool add(Json::Type type, std::string_view text) {
        if (m_nodes.size() == m_limits.values) refuseSize();
        m_nodes.emplace_back() = {m_key.data(),          text.data(), uint32_t(m_key.size()),
                                  uint32_t(text.size()), 1,           type};
        m_key = "";
        return true;
    }

    bool open(Json::Type type) {
        if (m_open.size() == m_limits.depth)
            throw InputError(Cause::BadJson, fmt::format("JSON nested more than {} levels deep. Flatten it.",
                                                         m_limits.depth));
        m_open.push_back(m_nodes.size());
        return add(type, "");
    }

    bool close() {
        m_nodes[m_open.back()].count = uint32_t(m_nodes.size() - m_open.back());
        m_open.pop_back();
        return true;
    }

    std::vector<Json::Node>& m_nodes;
    JsonLimits m_limits;
    std::vector<size_t> m_open;
    std::string_view m_key = "";
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

/// The UTF-16 unit of the escape that begins `text`, or 0.
unsigned escapedUnit(std::string_view text) {
    unsigned unit = 0;
    if (text.size() >= 6 && text.starts_with("\\u")) std::from_chars(&text[2], &text[2] + 4, unit, 16);
    return unit;
}

/// RapidJSON refuses half a surrogate pair, but lets through the byte that it stands for.
void copyWithStrayBytes(std::string_view text, std::vector<char>& copy) {
    size_t copied = 0;
    for (size_t at = text.find('\\'); at != std::string_view::npos; at = text.find('\\', at + 2)) {
        const unsigned unit = escapedUnit(text.substr(at));
        if (unit >= 0xD800 && unit <= 0xDBFF) at += 6;  // The next escape is its other half.
        if (unit < 0xDC80 || unit > 0xDCFF) continue;
        copy.insert(copy.end(), text.begin() + copied, text.begin() + at);
        copy.push_back(char(unit & 0xFF));
        copied = at + 6;
    }
    copy.insert(copy.end(), text.begin() + copied, text.end());
}

struct JsonLayout {
    std::string_view comma;
    std::string_view colon;
    bool isIndented = false;
    bool isAscii = false;
};

void appendQuoted(std::string& text, std::string_view bytes, const JsonLayout& layout) {
    const size_t start = text.size();
    JsonWriter(text).string(bytes);
    if (!layout.isAscii || std::ranges::all_of(bytes, [](uint8_t byte) { return byte < 0x80; })) return;
    const icu::UnicodeString units = icu::UnicodeString::fromUTF8(text.substr(start));
    text.resize(start);
    for (int i = 0; i < units.length(); ++i)
        text += units[i] < 0x80 ? std::string(1, char(units[i])) : fmt::format("\\u{:04x}", int(units[i]));
}

void appendValue(std::string& text, Json value, const JsonLayout& layout, size_t depth) {
    if (value.isString()) return appendQuoted(text, value.string(), layout);
    if (!value.isList() && !value.isObject()) return void(text += value.spelling());
    text += value.isList() ? '[' : '{';
    bool isEmpty = true;
    for (const Json part : value) {
        if (!std::exchange(isEmpty, false)) text += layout.comma;
        if (layout.isIndented) text.append(1, '\n').append(2 * depth + 2, ' ');
        if (value.isObject()) {
            appendQuoted(text, part.key(), layout);
            text += layout.colon;
        }
        appendValue(text, part, layout, depth + 1);
    }
    if (layout.isIndented && !isEmpty) text.append(1, '\n').append(2 * depth, ' ');
    text += value.isList() ? ']' : '}';
}

std::string laidOut(Json value, const JsonLayout& layout) {
    std::string text;
    appendValue(text, value, layout, 0);
    return text;
}

}  // namespace

std::optional<bool> Json::boolean() const {
    return type() == Type::Boolean ? std::optional(spelling() == "true") : std::nullopt;
}

std::optional<int64_t> Json::integer() const {
    if (!isNumber()) return std::nullopt;
    int64_t value = 0;
    const auto [last, error] = std::from_chars(spelling().begin(), spelling().end(), value);
    return error == std::errc() && last == spelling().end() ? std::optional(value) : std::nullopt;
}

int64_t Json::quotedInteger() const {
    return std::strtoll(std::string(string()).c_str(), nullptr, 10);
}

std::optional<double> Json::number() const {
    if (!isNumber()) return std::nullopt;
    // Most numbers in rows are whole coordinates, which integer conversion handles far faster.
    int whole = 0;
    const auto [last, error] = std::from_chars(spelling().begin(), spelling().end(), whole);
    if (error == std::errc() && whole != 0 && std::string_view(last, spelling().end()) == ".0") return whole;
    double value = 0;
    if (std::from_chars(spelling().begin(), spelling().end(), value).ec == std::errc()) return value;
    const bool isTiny = spelling().find('-', 1) != std::string_view::npos;
    return isTiny ? std::optional(0.0) : std::nullopt;
}

size_t Json::size() const {
    size_t count = 0;
    for (Iterator part = begin(); part != end(); ++part) ++count;
    return count;
}

Json Json::element(size_t index) const {
    for (const Json found : elements())
        if (index-- == 0) return found;
    return {};
}

Json Json::required(std::string_view name, Type type) const {
    const Json member = (*this)[name];
    if (member.type() != type)
        throw InputError(Cause::BadJson, fmt::format("'{}' is missing, or of the wrong type.", name));
    return member;
}

std::string Json::compact() const {
    return laidOut(*this, {.comma = ",", .colon = ":"});
}

std::string Json::asPythonWrites() const {
    return laidOut(*this, {.comma = ", ", .colon = ": ", .isAscii = true});
}

std::string Json::indented() const {
    return laidOut(*this, {.comma = ",", .colon = ": ", .isIndented = true});
}

std::optional<JsonDocument> JsonDocument::ifValid(std::string_view text, JsonAuthor author) try {
    return JsonDocument(text, author);
} catch (const InputError&) {
    return std::nullopt;
}

Json JsonDocument::read(std::string_view text) {
    if (m_author == JsonAuthor::Anyone)
        parse(decodeText(text, "The JSON"));
    else
        parse(text);
    return root();
}

void JsonDocument::parse(std::string_view text) {
    if (text.size() > std::numeric_limits<int32_t>::max())
        throw InputError(Cause::BadJson, "JSON of more than 2 GiB. Shorten it.");
    m_text.clear();
    m_nodes.clear();
    copyWithStrayBytes(text, m_text);
    m_text.push_back('\0');

    // Strings are unescaped where they lie, and numbers are converted only when they are asked for.
    constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
    rapidjson::InsituStringStream stream(m_text.data());
    NodeBuilder builder(m_nodes, m_author == JsonAuthor::Anyone ? anyonesLimits : ownLimits);
    rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, builder);
    if (!result.IsError() && stream.Tell() + 1 < m_text.size())  // It took a NUL for the end.
        result.Set(rapidjson::kParseErrorDocumentRootNotSingular, stream.Tell());
    if (!result.IsError()) return;
    const auto [line, column] = placeAfter(text.substr(0, result.Offset()));
    throw JsonSyntaxError(fmt::format("not valid JSON at line {}, column {}: {}", line, column,
                                      toLowerAscii(rapidjson::GetParseError_En(result.Code()))),
                          column);
}

std::string quotedJson(std::string_view text) {
    std::string quoted;
    JsonWriter(quoted).string(text);
    return quoted;
}

std::string indentJson(std::string_view json) {
    return JsonDocument(json, JsonAuthor::Framemill).root().indented() + '\n';
}

}  // namespace framemill::inline base

#include "engine/workflow/query/python_text.h"

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/workflow/json.h"
#include "engine/workflow/query/unicode.h"

namespace framemill::query {
namespace {

using Type = Value::Type;

std::string escapeOf(int32_t codePoint) {
    if (codePoint == '\n') return "\\n";
    if (codePoint == '\r') return "\\r";
    if (codePoint == '\t') return "\\t";
    if (codePoint <= 0xFF) return fmt::format("\\x{:02x}", codePoint);
    return codePoint <= 0xFFFF ? fmt::format("\\u{:04x}", codePoint) : fmt::format("\\U{:08x}", codePoint);
}

void appendQuoted(std::string& text, std::string_view content) {
    const auto has = [&](char letter) { return content.find(letter) != std::string_view::npos; };
    const char quote = has('\'') && !has('"') ? '"' : '\'';
    text += quote;
    while (!content.empty()) {
        const std::string_view character = takeCharacter(content);
        const int32_t codePoint = codePointOf(character);
        if (codePoint == quote || codePoint == '\\') text += '\\';
        if (isPrintable(codePoint))
            text += character;
        else
            text += escapeOf(codePoint);
    }
    text += quote;
}

void appendRepr(std::string& text, const Value& value);

void appendList(std::string& text, const Value::List& list) {
    text += '[';
    for (const Value& element : list) appendRepr(text += &element == list.data() ? "" : ", ", element);
    text += ']';
}

void appendObject(std::string& text, const Value::Object& object) {
    text += '{';
    for (const auto& member : object) {
        appendQuoted(text += &member == object.data() ? "" : ", ", member.first);
        appendRepr(text += ": ", member.second);
    }
    text += '}';
}

void appendRepr(std::string& text, const Value& value) {
    switch (value.type()) {
    case Type::Null: text += "None"; break;
    case Type::Boolean: text += value.asBoolean() ? "True" : "False"; break;
    case Type::Integer: text += std::to_string(value.asInteger()); break;
    case Type::Float: appendFloat(text, value.asNumber()); break;
    case Type::String: appendQuoted(text, value.asString()); break;
    case Type::List: appendList(text, value.asList()); break;
    case Type::Object: appendObject(text, value.asObject()); break;
    default: appendRepr(text, toPlain(value));
    }
}

}  // namespace

std::string toText(const Value& value) {
    if (value.is(Type::String)) return value.asString();
    if (!value.is(Type::Timestamp)) return toRepr(value);
    std::string text = toIsoText(value.asTimestamp());
    return text.replace(text.find('T'), 1, " ");
}

std::string toRepr(const Value& value) {
    std::string text;
    appendRepr(text, value);
    return text;
}

std::string toSpacedJson(const Value& value) {
    return JsonDocument(toJson(value), JsonAuthor::Framemill).root().asPythonWrites();
}

Value toPlain(const Value& value) {
    return parseJson(toJson(value));
}

}  // namespace framemill::query

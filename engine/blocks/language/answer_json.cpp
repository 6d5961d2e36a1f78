#include "engine/blocks/language/answer_json.h"

#include <algorithm>
#include <cctype>
#include <cmath>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/workflow/json.h"
#include "engine/workflow/query/python_text.h"

namespace framemill::blocks {
namespace {

constexpr std::string_view fence = "```";
constexpr size_t nowhere = std::string_view::npos;

/// `text` begins with a fence.
std::string_view afterFenceTag(std::string_view text) {
    text.remove_prefix(fence.size());
    const auto isOfTag = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter == '_' || letter == '+' || letter == '-';
    };
    return {std::ranges::find_if_not(text, isOfTag), text.end()};
}

std::string_view untilFence(std::string_view text) {
    const size_t end = text.find(fence);
    return end == nowhere ? std::string_view() : text.substr(0, end);
}

std::string withoutFenceLines(std::string_view text) {
    std::string rest;
    for (const std::string& line : split(text, '\n'))
        if (const std::string_view bare = trimmed(line);
            !bare.starts_with(fence) || !afterFenceTag(bare).empty())
            rest += line + '\n';
    return rest;
}

/// Of the list or object with which `text` begins, going by its brackets alone; 0 if it never ends.
size_t lengthOfFirstValue(std::string_view text) {
    int depth = 0;
    bool isQuoted = false;
    for (size_t at = 0; at < text.size(); ++at) {
        const char letter = text[at];
        if (letter == '"')
            isQuoted = !isQuoted;
        else if (isQuoted)
            at += letter == '\\' ? 1 : 0;
        else if (letter == '[' || letter == '{')
            ++depth;
        else if ((letter == ']' || letter == '}') && --depth == 0)
            return at + 1;
    }
    return 0;
}

/// Objects and lists one after another, perhaps with the end of a list whose beginning is missing.
Value valuesInARow(std::string_view text) {
    const auto skipSeparators = [&text] {
        text.remove_prefix(std::min(text.find_first_not_of(" \t\r\n,"), text.size()));
    };
    Value::List entries;
    bool hasAny = false;
    for (skipSeparators(); text.starts_with('{') || text.starts_with('['); skipSeparators()) {
        const size_t length = lengthOfFirstValue(text);
        const Value value = parseOrNull(text.substr(0, length));
        if (value.isNull()) return {};
        if (value.is(Value::Type::List))
            entries.insert(entries.end(), value.asList().begin(), value.asList().end());
        else
            entries.push_back(value);
        hasAny = true;
        text.remove_prefix(length);
    }
    if (text.starts_with(']')) text.remove_prefix(1);
    skipSeparators();
    return hasAny && text.empty() ? Value(std::move(entries)) : Value();
}

Value outermost(std::string_view text, char opening, char closing) {
    const size_t first = text.find(opening), last = text.rfind(closing);
    return first == nowhere || last == nowhere || last < first
               ? Value()
               : parseOrNull(text.substr(first, last - first + 1));
}

}  // namespace

Value parseOrNull(std::string_view text) {
    try {
        return parseJson(text);
    } catch (const InputError&) {
        return {};
    }
}

Value jsonInAnswer(std::string_view answer) {
    constexpr std::string_view jsonFence = "```json";
    std::vector<std::string_view> candidates;
    if (const size_t at = toLowerAscii(answer).find(jsonFence); at != nowhere)
        candidates.push_back(untilFence(answer.substr(at + jsonFence.size())));
    if (const size_t at = answer.find(fence); at != nowhere)
        candidates.push_back(untilFence(afterFenceTag(answer.substr(at))));
    const std::string bare = withoutFenceLines(answer);
    candidates.insert(candidates.end(), {answer, bare});
    for (const std::string_view candidate : candidates)
        if (Value found = parseOrNull(candidate);
            found.is(Value::Type::List) || found.is(Value::Type::Object))
            return found;
    if (Value found = valuesInARow(bare); !found.isNull()) return found;
    if (Value found = outermost(bare, '[', ']'); !found.isNull()) return found;
    return outermost(bare, '{', '}');
}

std::optional<double> numberIn(const Value* value) {
    std::optional<double> number;
    if (value && value->isNumber()) number = value->asNumber();
    if (value && value->is(Value::Type::String)) number = parseNumber(value->asString());
    return number && std::isfinite(*number) ? number : std::nullopt;
}

std::optional<std::string> labelIn(const Value& entry, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
        if (const Value* label = entry.find(key); label && !label->isNull()) return query::toText(*label);
    return std::nullopt;
}

}  // namespace framemill::blocks

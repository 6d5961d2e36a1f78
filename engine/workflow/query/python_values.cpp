#include "engine/workflow/query/python_values.h"

#include <algorithm>
#include <cmath>

#include "engine/base/errors.h"
#include "engine/workflow/json.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/unicode.h"

namespace framemill::query {
namespace {

using Type = Value::Type;

bool isWhole(const Value& value) {
    return value.is(Type::Integer) || value.is(Type::Boolean);
}

int64_t toWhole(const Value& value) {
    return value.is(Type::Boolean) ? value.asBoolean() : value.asInteger();
}

/// Holds every integer and every double exactly.
long double toExact(const Value& numeric) {
    return isWhole(numeric) ? static_cast<long double>(toWhole(numeric)) : numeric.asNumber();
}

bool haveEqualMembers(const Value::Object& left, const Value::Object& right) {
    if (left.size() != right.size()) return false;
    std::unordered_map<std::string_view, const Value*> members;
    for (const auto& [name, value] : right) members[name] = &value;
    return std::ranges::all_of(left, [&](const auto& member) {
        const Value* other = members[member.first];
        return other && areEqual(member.second, *other);
    });
}

bool isSameView(const Image& left, const Image& right) {
    return &left.pixels() == &right.pixels() && left.region() == right.region();
}

std::partial_ordering compareLists(const Value::List& left, const Value::List& right) {
    const auto [inLeft, inRight] = std::ranges::mismatch(left, right, areEqual);
    if (inLeft == left.end() || inRight == right.end()) return left.size() <=> right.size();
    return compare(*inLeft, *inRight);
}

/// The same for values that are equal.
std::string tallyKey(const Value& value) {
    if (isWhole(value)) return std::to_string(toWhole(value));
    if (value.is(Type::Float))
        if (const double number = value.asNumber(); number == std::trunc(number) && std::abs(number) < 0x1p63)
            return std::to_string(int64_t(number));
    return toRepr(value);
}

}  // namespace

bool isNumeric(const Value& value) {
    return value.isNumber() || value.is(Type::Boolean);
}

double toFloat(const Value& numeric) {
    return double(toExact(numeric));
}

bool isTruthy(const Value& value) {
    if (isNumeric(value)) return toFloat(value) != 0;
    return !value.isNull() && findLength(value) != 0;
}

bool areEqual(const Value& left, const Value& right) {
    if (isNumeric(left) && isNumeric(right)) return toExact(left) == toExact(right);
    if (left.type() != right.type()) return false;
    switch (left.type()) {
    case Type::Null: return true;
    case Type::String: return left.asString() == right.asString();
    case Type::List: return std::ranges::equal(left.asList(), right.asList(), areEqual);
    case Type::Object: return haveEqualMembers(left.asObject(), right.asObject());
    case Type::Image: return isSameView(left.asImage(), right.asImage());
    default: return toJson(left) == toJson(right);
    }
}

std::partial_ordering compare(const Value& left, const Value& right) {
    if (isNumeric(left) && isNumeric(right)) return toExact(left) <=> toExact(right);
    const auto bothAre = [&](Type type) { return left.is(type) && right.is(type); };
    if (bothAre(Type::String)) return left.asString() <=> right.asString();
    if (bothAre(Type::List)) return compareLists(left.asList(), right.asList());
    if (bothAre(Type::Timestamp)) return left.asTimestamp().microseconds <=> right.asTimestamp().microseconds;
    throw StepError("cannot tell whether " + left.describe() + " is more or less than " + right.describe() +
                    ". Compare numbers with numbers; ToNumber converts text.");
}

Value add(const Value& left, const Value& right) {
    int64_t sum = 0;
    if (isWhole(left) && isWhole(right) && !__builtin_add_overflow(toWhole(left), toWhole(right), &sum))
        return sum;
    return toFloat(left) + toFloat(right);
}

Value multiply(const Value& left, const Value& right) {
    int64_t product = 0;
    if (isWhole(left) && isWhole(right) && !__builtin_mul_overflow(toWhole(left), toWhole(right), &product))
        return product;
    return toFloat(left) * toFloat(right);
}

std::optional<int64_t> findLength(const Value& value) {
    switch (value.type()) {
    case Type::String: return countCharacters(value.asString());
    case Type::List: return value.asList().size();
    case Type::Object: return value.asObject().size();
    case Type::Bytes: return value.asBytes().data.size();
    case Type::Detections: return value.asDetections().size();
    case Type::Classification: return toPlain(value).asObject().size();
    default: return std::nullopt;
    }
}

int64_t lengthOf(const Value& value) {
    const std::optional<int64_t> length = findLength(value);
    if (!length) value.throwExpected("a list, a text, an object or detections");
    return *length;
}

Value elementsOf(const Value& value) {
    if (value.is(Type::List)) return value;
    Value::List elements;
    if (value.is(Type::Detections)) {
        elements.assign(value.asDetections().begin(), value.asDetections().end());
    } else if (value.is(Type::Object)) {
        for (const auto& member : value.asObject()) elements.emplace_back(member.first);
    } else if (value.is(Type::String)) {
        for (std::string_view rest = value.asString(); !rest.empty();)
            elements.emplace_back(std::string(takeCharacter(rest)));
    } else {
        value.throwExpected("a list, a text, an object or detections");
    }
    return elements;
}

void Tally::add(const Value& value, int64_t count) {
    const auto [place, isNew] = m_places.try_emplace(tallyKey(value), m_entries.size());
    if (isNew) m_entries.push_back({value});
    m_entries[place->second].count += count;
}

Value::Object Tally::toObject() const {
    Tally texts;  // 1 and "1" are two values with one text
    for (const Entry& entry : m_entries) texts.add(toText(entry.value), entry.count);
    Value::Object counts;
    for (const Entry& entry : texts.entries()) counts.emplace_back(entry.value.asString(), entry.count);
    return counts;
}

}  // namespace framemill::query

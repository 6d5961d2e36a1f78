#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/workflow/query/operations.h"
#include "engine/workflow/query/pattern.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/python_values.h"
#include "engine/workflow/query/unicode.h"

namespace framemill::query {
namespace {

using Type = Value::Type;

Value lowerCase(const Value& value) {
    return toLower(value.asString());
}

Value upperCase(const Value& value) {
    return toUpper(value.asString());
}

Value text(const Value& value) {
    return toText(value);
}

Value truth(const Value& value) {
    return isTruthy(value);
}

Value jsonText(const Value& value) {
    return toSpacedJson(value);
}

Value isoText(const Value& value) {
    return toIsoText(value.asTimestamp());
}

Operation subSequence(const Node& node) {
    return [start = node.member("start", 0).asInteger(), end = node.member("end", -1).asInteger()](
               const Value& value, Scope&) {
        return std::string(sliceCharacters(value.asString(), start, end));
    };
}

Operation matches(const Node& node) {
    const Node regex = node["regex"];
    return [pattern = at(regex.place(), [&] { return Pattern(regex.asString()); })](
               const Value& value, Scope& scope) { return pattern.isFoundIn(value.asString(), scope); };
}

int64_t toWholeNumber(double number) {
    if (!(std::abs(number) < 0x1p63)) Value(number).throwExpected("a number below 2 to the power of 63");
    return int64_t(number);
}

Operation toNumber(const Node& node) {
    return [isWhole = node["cast_to"].among({"int", "float"}) == 0](const Value& value, Scope&) {
        const std::optional<double> number =
            value.is(Type::String) ? parseNumber(value.asString()) : toFloat(value);
        if (!number) value.throwExpected("a number");
        return isWhole ? Value(toWholeNumber(*number)) : Value(*number);
    };
}

/// To a multiple of 10 to the power of `zeros`, ties to even.
long double roundToTens(long double number, int zeros) {
    const long double unit = std::pow(10.0L, zeros);
    return std::copysign(number - std::remainder(number, unit), number);
}

Operation numberRound(const Node& node) {
    // A double has no digits beyond these.
    const int digits = int(std::clamp<int64_t>(node["decimal_digits"].asInteger(), -309, 324));
    return [digits](const Value& value, Scope&) -> Value {
        const double number = toFloat(value);
        if (!value.is(Type::Float))
            return digits >= 0 ? add(value, 0) : toWholeNumber(double(roundToTens(number, -digits)));
        if (!std::isfinite(number)) return number;
        if (digits < 0) return double(roundToTens(number, -digits));
        // Printing rounds the exact binary value; scaling by a power of ten would not.
        return parseNumber(fmt::format("{:.{}f}", number, digits)).value_or(0);
    };
}

Operation multiplyBy(const Node& node) {
    const Node other = node["other"];
    return [factor = other.value().isNumber() ? other.value() : other.asNumber()](
               const Value& value, Scope&) { return multiply(value, factor); };
}

Operation divideBy(const Node& node) {
    return [divisor = node["other"].asNumber()](const Value& value, Scope&) {
        if (divisor == 0) throw StepError("it divides by zero. Change 'other'.");
        return toFloat(value) / divisor;
    };
}

Operation randomNumber(const Node& node) {
    return [least = node.member("min_value", 0).asNumber(), most = node.member("max_value", 1).asNumber()](
               const Value&, Scope& scope) {
        return least + (most - least) * (double(scope.call().randomBits() >> 11) * 0x1p-53);
    };
}

constexpr OperationType scalarTypes[] = {
    {"StringToLowerCase", plain<lowerCase>},
    {"StringToUpperCase", plain<upperCase>},
    {"StringSubSequence", subSequence},
    {"StringMatches", matches},
    {"ToString", plain<text>},
    {"ToBoolean", plain<truth>},
    {"ToNumber", toNumber},
    {"NumberRound", numberRound},
    {"Multiply", multiplyBy},
    {"Divide", divideBy},
    {"RandomNumber", randomNumber},
    {"ConvertDictionaryToJSON", plain<jsonText>},
    {"TimestampToISOFormat", plain<isoText>},
};

}  // namespace

std::span<const OperationType> scalarOperations() {
    return scalarTypes;
}

}  // namespace framemill::query

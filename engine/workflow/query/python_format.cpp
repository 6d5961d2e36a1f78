#include "engine/workflow/query/python_format.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/workflow/query/python_text.h"
#include "engine/workflow/query/python_values.h"
#include "engine/workflow/query/unicode.h"

namespace framemill::query {
namespace {

bool isOneOf(char letter, std::string_view letters) {
    return letters.find(letter) != std::string_view::npos;
}

/// Removes the first letter and gives it, if it is one of `letters`; else 0.
char takeOneOf(std::string_view& rest, std::string_view letters) {
    return !rest.empty() && isOneOf(rest.front(), letters) ? takeCharacter(rest).front() : '\0';
}

std::optional<int> takeNumber(std::string_view& rest) {
    std::optional<int> number;
    while (const char digit = takeOneOf(rest, "0123456789")) {
        number = number.value_or(0) * 10 + (digit - '0');
        if (*number > maxFormattedLength) throw StepError("a width or precision is above one million.");
    }
    return number;
}

/// [[fill]align][sign][z][#][0][width][grouping][.precision][type]. A letter that is not given is 0.
struct Format {
    std::string fill;
    char align = 0;
    char sign = 0;
    bool dropsNegativeZero = false;
    bool isAlternate = false;
    bool padsWithZeros = false;
    int width = 0;
    char grouping = 0;
    std::optional<int> precision;
    char type = 0;
};

std::optional<Format> parse(std::string_view rest) {
    constexpr std::string_view alignments = "<>=^";
    Format format;
    std::string_view afterFill = rest;
    const std::string_view fill = takeCharacter(afterFill);
    if (!afterFill.empty() && isOneOf(afterFill.front(), alignments)) {
        format.fill = fill;
        rest = afterFill;
    }
    format.align = takeOneOf(rest, alignments);
    format.sign = takeOneOf(rest, "+- ");
    format.dropsNegativeZero = takeOneOf(rest, "z") != 0;
    format.isAlternate = takeOneOf(rest, "#") != 0;
    format.padsWithZeros = format.fill.empty() && takeOneOf(rest, "0") != 0;
    if (format.fill.empty()) format.fill = format.padsWithZeros ? "0" : " ";
    format.width = takeNumber(rest).value_or(0);
    format.grouping = takeOneOf(rest, ",_");
    if (takeOneOf(rest, ".") != 0) {
        format.precision = takeNumber(rest);
        if (!format.precision) return std::nullopt;
    }
    format.type = takeOneOf(rest, "sbdoxXneEfFgG%");
    return rest.empty() ? std::optional(format) : std::nullopt;
}

/// `prefix` is a number's sign and base, which '=' keeps before the padding.
std::string padded(const std::string& prefix, const std::string& body, const Format& format, char align) {
    const int64_t missing = std::max<int64_t>(format.width - std::ssize(prefix) - countCharacters(body), 0);
    const auto padding = [&](int64_t count) {
        std::string text;
        for (; count > 0; --count) text += format.fill;
        return text;
    };
    if (align == '=') return prefix + padding(missing) + body;
    const int64_t before = align == '>' ? missing : align == '^' ? missing / 2 : 0;
    return padding(before) + prefix + body + padding(missing - before);
}

/// Adds zeros on the left until the result is `width` long.
std::string grouped(std::string_view digits, char separator, size_t groupSize, int64_t width) {
    std::string reversed;
    for (size_t i = 0; i < digits.size() || std::ssize(reversed) < width; ++i) {
        if (i > 0 && i % groupSize == 0) reversed += separator;
        reversed += i < digits.size() ? digits[digits.size() - 1 - i] : '0';
    }
    return {reversed.rbegin(), reversed.rend()};
}

std::string laidOut(bool isNegative, const std::string& base, std::string body, const Format& format) {
    const std::string prefix = (isNegative           ? "-"
                                : format.sign == '+' ? "+"
                                : format.sign == ' ' ? " "
                                                     : "") +
                               base;
    const char align = format.align != 0 ? format.align : format.padsWithZeros ? '=' : '>';
    const bool isDecimal = !isOneOf(format.type, "boxX");
    const size_t digits =
        isDecimal ? std::min(body.find_first_not_of("0123456789"), body.size()) : body.size();
    if (format.grouping != 0 && digits > 0) {
        const int64_t rest = std::ssize(prefix) + std::ssize(body) - int64_t(digits);
        const int64_t width = align == '=' && format.fill == "0" ? format.width - rest : 0;
        body.replace(0, digits, grouped(body.substr(0, digits), format.grouping, isDecimal ? 3 : 4, width));
    }
    return padded(prefix, body, format, align);
}

std::string formatWhole(int64_t number, const Format& format) {
    const char type = isOneOf(format.type, "boxX") ? format.type : 'd';
    const uint64_t magnitude = number < 0 ? -uint64_t(number) : uint64_t(number);
    const std::string base = format.isAlternate && type != 'd' ? std::string{'0', type} : "";
    return laidOut(number < 0, base, fmt::format(fmt::runtime(std::string("{:") + type + '}'), magnitude),
                   format);
}

/// With a precision and no type, Python keeps a digit after the point, or else uses an exponent.
std::string significantDigits(double magnitude, int precision) {
    std::string text = fmt::format("{:.{}g}", magnitude, std::max(precision, 1));
    if (text.find_first_not_of("0123456789") != std::string::npos) return text;
    if (std::ssize(text) < precision) return text + ".0";
    const int digits = std::max(int(text.find_last_not_of('0')), 0);
    return fmt::format("{:.{}e}", magnitude, digits);
}

std::string floatBody(double magnitude, const Format& format) {
    if (format.type == 0)
        return format.precision ? significantDigits(magnitude, *format.precision) : toText(magnitude);
    const bool isPercentage = format.type == '%';
    const char type = isPercentage ? 'f' : format.type == 'n' ? 'g' : format.type;
    const std::string pattern = std::string(format.isAlternate ? "{:#.{}" : "{:.{}") + type + '}';
    return fmt::format(fmt::runtime(pattern), isPercentage ? magnitude * 100 : magnitude,
                       format.precision.value_or(6)) +
           (isPercentage ? "%" : "");
}

std::string formatFloat(double number, const Format& format) {
    const std::string body = floatBody(std::abs(number), format);
    const bool showsZero = std::isfinite(number) && body.find_first_of("123456789") == std::string::npos;
    const bool isNegative =
        std::signbit(number) && !std::isnan(number) && !(format.dropsNegativeZero && showsZero);
    return laidOut(isNegative, "", body, format);
}

std::optional<std::string> apply(const Value& value, const Format& format) {
    if (value.is(Value::Type::String)) {
        const bool isForNumbers = format.sign != 0 || format.grouping != 0 || format.align == '=';
        if (isForNumbers || (format.type != 0 && format.type != 's')) return std::nullopt;
        std::string_view text = value.asString();
        if (format.precision) text = sliceCharacters(text, 0, *format.precision);
        return padded("", std::string(text), format, format.align);
    }
    if (!isNumeric(value) || format.type == 's') return std::nullopt;
    if (isOneOf(format.type, "eEfFgG%")) return formatFloat(toFloat(value), format);
    if (value.is(Value::Type::Float)) {
        if (isOneOf(format.type, "bdoxX") || (format.isAlternate && format.type == 0)) return std::nullopt;
        return formatFloat(value.asNumber(), format);
    }
    return format.precision ? std::nullopt : std::optional(formatWhole(add(value, 0).asInteger(), format));
}

}  // namespace

std::string formatValue(const Value& value, std::string_view specification) {
    if (specification.empty()) return toText(value);
    const std::optional<Format> format = parse(specification);
    if (const std::optional<std::string> text = format ? apply(value, *format) : std::nullopt) return *text;
    throw StepError(fmt::format("the format '{:.80}' does not suit {}. Try one such as '.2f' or '>8'.",
                                specification, value.describe()));
}

}  // namespace framemill::query

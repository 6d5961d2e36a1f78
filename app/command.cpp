#include "app/command.h"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace framemill::app {
namespace {

template <class Integer>
void parseInteger(const std::string& text, Integer& target) {
    const char* end = text.data() + text.size();
    const auto result = std::from_chars(text.data(), end, target);
    if (result.ec != std::errc() || result.ptr != end) refuseValue(text, "a whole number");
}

}  // namespace

void refuseValue(const std::string& text, const std::string& expected) {
    throw Refusal("expected " + expected + ", but got '" + text + "'.");
}

void parseValue(const std::string& text, std::string& target) {
    target = text;
}

void parseValue(const std::string& text, std::filesystem::path& target) {
    if (text.empty()) refuseValue(text, "a path");
    target = text;
}

void parseValue(const std::string& text, int& target) {
    parseInteger(text, target);
}

void parseValue(const std::string& text, int64_t& target) {
    parseInteger(text, target);
}

void parseValue(const std::string& text, double& target) {
    const std::optional<double> number = parseNumber(text);
    if (!number || !std::isfinite(*number)) refuseValue(text, "a number");
    target = *number;
}

std::pair<std::string, std::string> parseAssignment(const std::string& text) {
    const size_t sign = text.find('=');
    if (sign == std::string::npos || sign == 0 || sign + 1 == text.size()) refuseValue(text, "NAME=VALUE");
    return {text.substr(0, sign), text.substr(sign + 1)};
}

Option& Command::flag(std::string names, bool& target, std::string text, bool value) {
    return custom(std::move(names), "", std::move(text),
                  [&target, value](const std::string&) { target = value; });
}

Option& Command::custom(std::string names, std::string valueName, std::string text,
                        std::function<void(const std::string&)> take) {
    options.push_back({std::move(names), std::move(text), std::move(valueName), std::move(take)});
    return options.back();
}

Option& Command::at(const std::string& names) {
    return options.at(std::ranges::find(options, names, &Option::names) - options.begin());
}

const Option* Command::findOption(const std::string& dashed) const {
    for (const Option& option : options)
        if (dashed.starts_with('-') && std::ranges::count(split(option.names, ','), dashed) > 0)
            return &option;
    return nullptr;
}

}  // namespace framemill::app

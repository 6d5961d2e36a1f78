#include "engine/results/clock_setting.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <string>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/media/capture_info.h"

namespace framemill::results {
namespace {

std::optional<double> secondsOfShift(std::string_view text) {
    constexpr std::array<std::pair<std::string_view, double>, 5> units{
        {{"d", 86400}, {"h", 3600}, {"min", 60}, {"m", 60}, {"s", 1}}};
    double seconds = 0;
    do {
        const size_t digits = std::min(text.find_first_not_of(" .0123456789"), text.size());
        const std::optional<double> number = parseNumber(text.substr(0, digits));
        text.remove_prefix(digits);
        const auto* unit =
            std::ranges::find_if(units, [&](const auto& each) { return text.starts_with(each.first); });
        if (!number || unit == units.end()) return std::nullopt;
        seconds += *number * unit->second;
        text.remove_prefix(unit->first.size());
    } while (!text.empty());
    return seconds;
}

/// The seconds may be left out, also before "PM".
std::optional<media::CaptureTime> typedTime(std::string text) {
    const size_t colon = text.find(':');
    if (colon != std::string::npos && colon == text.rfind(':') && colon + 3 <= text.size())
        text.insert(colon + 3, ":00");
    return media::findDateAndTime(text);
}

}  // namespace

ClockSetting parseClockSetting(std::string_view text) {
    constexpr double longestShift = 4e9;
    const std::string plain = toLowerAscii(trimmed(text));
    const bool isFromUtc = plain.starts_with("utc");
    const std::string_view shift = std::string_view(plain).substr(isFromUtc ? 3 : 0);
    if (shift.starts_with('+') || shift.starts_with('-')) {
        const std::optional<double> seconds = secondsOfShift(shift.substr(1));
        if (seconds && *seconds < longestShift)
            return {false, std::llround(shift.starts_with('-') ? -*seconds : *seconds), isFromUtc};
    } else if (const std::optional<media::CaptureTime> time = typedTime(plain)) {
        return {true, time->seconds};
    }
    throw Refusal(
        "'" + std::string(text) +
        "' does not set a clock. Give the camera's start, such as 2024-05-01 08:00:00, or what to add "
        "to its times, such as +9h or -1h30m.");
}

std::string shiftText(const ClockSetting& shift) {
    std::string parts;
    int64_t rest = std::abs(shift.seconds);
    for (const auto& [unit, length] : {std::pair('d', 86400), {'h', 3600}, {'m', 60}, {'s', 1}}) {
        if (rest >= length) parts += (parts.empty() ? "" : " ") + std::to_string(rest / length) + unit;
        rest %= length;
    }
    return std::string(shift.isFromUtc ? "UTC" : "") + (shift.seconds < 0 ? '-' : '+') +
           (parts.empty() ? "0s" : parts);
}

}  // namespace framemill::results

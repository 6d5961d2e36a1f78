// Dates and times, as cameras and recorders write them into tags and names.

#include <algorithm>
#include <array>
#include <chrono>

#include "engine/base/text.h"
#include "engine/media/capture_info.h"

namespace framemill::media {
namespace {

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Removes up to `separators` other characters and then exactly `digits` digits; -1 if they are not there.
int takeNumber(std::string_view& text, size_t separators, size_t digits) {
    for (; separators > 0 && !text.empty() && !isDigit(text.front()); --separators) text.remove_prefix(1);
    int number = 0;
    for (; digits > 0; --digits, text.remove_prefix(1)) {
        if (text.empty() || !isDigit(text.front())) return -1;
        number = number * 10 + (text.front() - '0');
    }
    return number;
}

/// "z", "+09:00" or "-0500", as all that is left.
std::optional<int> offsetOf(std::string_view text) {
    if (text == "z") return 0;
    if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
    const int sign = text.front() == '-' ? -1 : 1;
    const int hours = takeNumber(text, 1, 2), minutes = takeNumber(text, 1, 2);
    if (hours < 0 || hours > 14 || minutes < 0 || minutes % 15 != 0 || !text.empty()) return std::nullopt;
    return sign * (hours * 60 + minutes);
}

/// Removes a word such as "pm", and gives the hour at which that half of the day begins.
std::optional<int> takeHalfOfDay(std::string_view& text) {
    // Korean comes twice, since macOS takes its syllables apart in names.
    constexpr auto words = std::to_array<std::array<std::string_view, 2>>({
        {"am", "pm"},
        {"a.m.", "p.m."},
        {"a. m.", "p. m."},
        {"\uc624\uc804", "\uc624\ud6c4"},
        {"\u110b\u1169\u110c\u1165\u11ab", "\u110b\u1169\u1112\u116e"},
        {"\u5348\u524d", "\u5348\u5f8c"},
        {"\u4e0a\u5348", "\u4e0b\u5348"},
    });
    const std::string_view rest = text.substr(std::min(text.find_first_not_of(" _-"), text.size()));
    for (const auto& halves : words)
        for (const int half : {0, 1}) {
            if (!rest.starts_with(halves[half])) continue;
            const std::string_view after = rest.substr(halves[half].size());
            // "amsterdam" and "pm2" are other words.
            const bool goesOn = !after.empty() && (isDigit(after[0]) || (after[0] >= 'a' && after[0] <= 'z'));
            if (goesOn && halves[half].size() == 2) continue;
            text = after;
            return 12 * half;
        }
    return std::nullopt;
}

/// Without what may stand between the seconds and "pm": the "s" of "09h08m31s", or thousandths as in "-250".
std::string_view afterSeconds(std::string_view text) {
    if (text.starts_with('s')) return text.substr(1);
    std::string_view rest = text;
    return takeNumber(rest, 1, 3) >= 0 ? rest : text;
}

/// Removes a time of day, and gives its seconds since midnight.
std::optional<int> takeTimeOfDay(std::string_view& text) {
    constexpr size_t longestGap = std::string_view(" at ").size();
    std::optional<int> half = takeHalfOfDay(text);
    const size_t start = std::min(text.find_first_of("0123456789"), text.size());
    const bool isShort = start + 1 < text.size() && !isDigit(text[start + 1]);
    // A lone digit may as well be the number of a channel.
    const bool isPlainlyAnHour = !isShort || text[start + 1] == '.' || text[start + 1] == ':';
    int hour = takeNumber(text, longestGap, isShort ? 1 : 2);
    const int minute = takeNumber(text, 1, 2), second = takeNumber(text, 1, 2);
    if (std::min({hour, minute, second}) < 0 || hour > 23 || std::max(minute, second) > 59)
        return std::nullopt;
    text.remove_prefix(std::min(text.find_first_not_of(".0123456789"), text.size()));
    if (!half) half = takeHalfOfDay(text);
    if (std::string_view rest = afterSeconds(text); !half) half = takeHalfOfDay(rest);
    if (!half && !isPlainlyAnHour) return std::nullopt;
    if (half && hour <= 12) hour = hour % 12 + *half;
    return (hour * 60 + minute) * 60 + second;
}

std::optional<CaptureTime> dateAndTimeAt(std::string_view text) {
    using namespace std::chrono;
    const int years = takeNumber(text, 0, 4), months = takeNumber(text, 1, 2), days = takeNumber(text, 1, 2);
    const year_month_day date{year(years), month(months), day(days)};
    // A clock that was never set starts in 1970 or before.
    if (years <= 1970 || years > 2100 || !date.ok()) return std::nullopt;
    const std::optional<int> timeOfDay = takeTimeOfDay(text);
    if (!timeOfDay) return std::nullopt;
    return CaptureTime{sys_seconds(sys_days(date)).time_since_epoch().count() + *timeOfDay, offsetOf(text)};
}

/// In small letters, and with plain spaces for those that do not break, as macOS puts before "PM".
std::string plainLettersOf(std::string_view text) {
    std::string plain = toLowerAscii(text);
    for (const std::string_view space : {"\u00a0", "\u202f"})
        for (size_t at = 0; (at = plain.find(space, at)) != std::string::npos;)
            plain.replace(at, space.size(), " ");
    return plain;
}

}  // namespace

std::optional<CaptureTime> findDateAndTime(std::string_view text) {
    constexpr size_t longest = 1024;
    const std::string plain = plainLettersOf(text.substr(0, longest));
    for (size_t i = 0; i < plain.size(); ++i)
        if (i == 0 || !isDigit(plain[i - 1]))
            if (const std::optional<CaptureTime> time = dateAndTimeAt(std::string_view(plain).substr(i)))
                return time;
    return std::nullopt;
}

}  // namespace framemill::media

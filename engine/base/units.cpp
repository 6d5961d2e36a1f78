#include "engine/base/units.h"

#include <cmath>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace framemill::inline base {

double rounded(double value, int decimals) {
    double factor = 1;
    while (decimals-- > 0) factor *= 10;
    // Adding zero turns -0 into 0.
    return std::round(value * factor) / factor + 0.0;
}

int64_t parseByteSize(std::string_view text) {
    std::string number = toLowerAscii(trimmed(text));
    for (const char suffix : {'b', 'i'})
        if (number.ends_with(suffix)) number.pop_back();
    double scale = 1;
    const size_t unit = number.empty() ? std::string::npos : std::string_view("kmgt").find(number.back());
    if (unit != std::string::npos) {
        scale = std::pow(1024.0, double(unit + 1));
        number.pop_back();
    }
    const double bytes = parseNumber(number).value_or(0) * scale;
    if (!(bytes >= 1 && bytes < 0x1p62))
        throw Refusal(fmt::format("'{}' is not a size. Write it like 512M or 2G.", text));
    return int64_t(bytes);
}

std::string formatBytes(int64_t bytes) {
    if (bytes < 1024) return formatCount(bytes, "byte");
    double size = double(bytes) / 1024;
    const char* prefix = "KMGTPE";
    while (size >= 1024) {
        size /= 1024;
        ++prefix;
    }
    return fmt::format("{:.{}f} {}iB", size, size < 10 ? 1 : 0, *prefix);
}

std::string formatDuration(double seconds) {
    if (seconds < 10) return fmt::format("{:.1f} s", seconds);
    const int64_t whole = std::llround(seconds);
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
    return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

std::string formatCount(int64_t count) {
    return fmt::format("{}", fmt::group_digits(count));
}

std::string formatCount(int64_t count, std::string_view noun) {
    return fmt::format("{} {}{}", formatCount(count), noun, count == 1 ? "" : "s");
}

}  // namespace framemill::inline base

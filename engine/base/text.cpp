#include "engine/base/text.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <vector>

#include <openssl/evp.h>
#include <unicode/utf8.h>

namespace framemill::inline base {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours that turn `from` into `to`.
size_t editDistance(std::string_view from, std::string_view to) {
    std::vector<size_t> beforePrevious(to.size() + 1), previous(to.size() + 1), current(to.size() + 1);
    std::iota(previous.begin(), previous.end(), size_t{0});
    for (size_t i = 1; i <= from.size(); ++i) {
        current[0] = i;
        for (size_t j = 1; j <= to.size(); ++j) {
            const size_t replaced = previous[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
            current[j] = std::min({previous[j] + 1, current[j - 1] + 1, replaced});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1])
                current[j] = std::min(current[j], beforePrevious[j - 2] + 1);
        }
        beforePrevious.swap(previous);
        previous.swap(current);
    }
    return previous.back();
}

}  // namespace

void appendFloat(std::string& text, double number) {
    if (std::isnan(number)) {
        text += "nan";
        return;
    }
    const double magnitude = std::abs(number);
    const bool fixed = magnitude == 0 || (magnitude >= 1e-4 && magnitude < 1e16);
    char buffer[40];
    // Most numbers written are whole coordinates, which integer conversion handles far faster.
    const bool whole = fixed && magnitude != 0 && number == std::trunc(number);
    const auto format = fixed ? std::chars_format::fixed : std::chars_format::scientific;
    char* end = whole ? std::to_chars(buffer, std::end(buffer), int64_t(number)).ptr
                      : std::to_chars(buffer, std::end(buffer), number, format).ptr;
    text.append(buffer, end);
    if (whole || magnitude == 0) text += ".0";
}

std::optional<double> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
    double number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
    if (error != std::errc() || end != text.end()) return std::nullopt;
    return number;
}

std::string toLowerAscii(std::string_view text) {
    std::string lower(text);
    for (char& letter : lower)
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    return lower;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view spaces = " \t\n\r\f\v";
    const size_t first = text.find_first_not_of(spaces);
    if (first == std::string_view::npos) return {};
    return text.substr(first, text.find_last_not_of(spaces) - first + 1);
}

std::vector<std::string> split(std::string_view text, char separator) {
    std::vector<std::string> pieces;
    for (size_t start = 0; !text.empty() && start <= text.size(); start += pieces.back().size() + 1)
        pieces.emplace_back(text.substr(start, text.find(separator, start) - start));
    return pieces;
}

std::string toBase64(std::string_view bytes) {
    std::string text((bytes.size() + 2) / 3 * 4 + 1, '\0');
    text.resize(EVP_EncodeBlock(reinterpret_cast<uint8_t*>(text.data()),
                                reinterpret_cast<const uint8_t*>(bytes.data()), int(bytes.size())));
    return text;
}

std::string didYouMean(std::string_view name, std::span<const std::string> candidates) {
    constexpr size_t longestTyped = 100;  // A comparison takes the square of the length.
    if (name.size() > longestTyped) return "";
    const std::string lower = toLowerAscii(name);
    const std::string* nearest = nullptr;
    size_t limit = std::clamp<size_t>(name.size() / 3, 1, 4) + 1;
    for (const std::string& candidate : candidates) {
        const size_t lengthGap =
            std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size());
        if (lengthGap >= limit) continue;
        const size_t distance = editDistance(lower, toLowerAscii(candidate));
        if (distance >= limit) continue;
        nearest = &candidate;
        limit = distance;
    }
    return nearest ? " Did you mean '" + *nearest + "'?" : "";
}

size_t utf8CharacterLength(std::string_view text) {
    if (text.empty()) return 0;
    const auto* bytes = reinterpret_cast<const uint8_t*>(text.data());
    size_t length = 0;
    UChar32 character = 0;
    U8_NEXT(bytes, length, text.size(), character);  // NOLINT(bugprone-inc-dec-in-conditions)
    return character < 0 ? 0 : length;
}

}  // namespace framemill::inline base

#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace framemill::inline base {

/// The bytes of the control character that starts UTF-8 `text`, or 0 if it starts with none. Beside those of
/// ASCII they are U+0080 to U+009F, which terminals obey too.
constexpr size_t controlCharacterLength(std::string_view text) {
    if (text.empty()) return 0;
    const auto first = uint8_t(text[0]);
    if (first < 0x20 || first == 0x7F) return 1;
    return first == 0xC2 && text.size() > 1 && (uint8_t(text[1]) & 0xE0) == 0x80 ? 2 : 0;
}

}  // namespace framemill::inline base

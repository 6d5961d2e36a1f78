#pragma once

#include <cstdint>
#include <string_view>

#include "engine/workflow/codec.h"

namespace framemill::blocks {

struct Color {
    struct Conversion;

    uint8_t red = 0;
    uint8_t green = 0;
    uint8_t blue = 0;

    /// From 0xRRGGBB.
    static constexpr Color fromHex(uint32_t rgb) {
        return {uint8_t(rgb >> 16), uint8_t(rgb >> 8), uint8_t(rgb)};
    }
    bool operator==(const Color&) const = default;
};

/// Reads `[r, g, b]`, "#rrggbb", "#rgb", "(r, g, b)", "rgb(r, g, b)", "bgr(b, g, r)" and supervision's names
/// (WHITE, ROBOFLOW...). Writes `[r, g, b]`.
struct Color::Conversion {
    static constexpr TypeTraits traits{.kinds = kind::string | kind::list, .isColor = true};
    static Color decode(const Value& value);
    static Value encode(Color color) { return Value::List{color.red, color.green, color.blue}; }
};

}  // namespace framemill::blocks

#include "engine/blocks/color.h"

#include <charconv>
#include <cmath>

#include "engine/base/text.h"

namespace framemill::blocks {
namespace {

std::optional<Color> fromChannels(const Value::List& channels) {
    if (channels.size() != 3) return std::nullopt;
    uint32_t rgb = 0;
    for (const Value& channel : channels) {
        const double level = channel.isNumber() ? channel.asNumber() : -1;
        if (level < 0 || level > 255 || level != std::trunc(level)) return std::nullopt;
        rgb = rgb << 8 | uint32_t(level);
    }
    return Color::fromHex(rgb);
}

std::optional<Color> fromHexDigits(std::string digits) {
    if (digits.size() == 3) digits = {digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]};
    uint32_t rgb = 0;
    const char* end = digits.data() + digits.size();
    if (digits.size() != 6 || std::from_chars(digits.data(), end, rgb, 16).ptr != end) return std::nullopt;
    return Color::fromHex(rgb);
}

std::optional<Color> fromBrackets(std::string_view text) {
    const bool isReversed = text.starts_with("bgr");
    if (isReversed || text.starts_with("rgb")) text.remove_prefix(3);
    if (!text.starts_with('(') || !text.ends_with(')')) return std::nullopt;
    Value::List channels;
    for (const std::string& channel : split(text.substr(1, text.size() - 2), ','))
        channels.insert(isReversed ? channels.begin() : channels.end(), parseNumber(channel).value_or(-1));
    return fromChannels(channels);
}

std::optional<Color> fromText(const std::string& text) {
    constexpr std::pair<std::string_view, uint32_t> names[] = {
        {"white", 0xFFFFFF}, {"black", 0x000000}, {"grey", 0x808080},   {"red", 0xFF0000},
        {"green", 0x00FF00}, {"blue", 0x0000FF},  {"yellow", 0xFFFF00}, {"roboflow", 0xA351FB}};
    for (const auto& [name, rgb] : names)
        if (name == text) return Color::fromHex(rgb);
    return text.starts_with('#') ? fromHexDigits(text.substr(1)) : fromBrackets(text);
}

}  // namespace

Color Color::Conversion::decode(const Value& value) {
    std::optional<Color> color;
    if (value.is(Value::Type::List)) color = fromChannels(value.asList());
    if (value.is(Value::Type::String)) color = fromText(toLowerAscii(trimmed(value.asString())));
    if (!color) value.throwExpected("a colour such as \"#ff8000\", [255, 128, 0] or \"WHITE\"");
    return *color;
}

}  // namespace framemill::blocks

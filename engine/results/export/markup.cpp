#include "engine/results/export/markup.h"

#include <cstdint>

#include <fmt/format.h>

#include "engine/base/text.h"

namespace framemill::results {

std::string asMarkup(std::string_view text) {
    std::string markup;
    while (!text.empty()) {
        const auto first = uint8_t(text[0]);
        const std::string_view character = text.substr(0, first < 0x80 ? 1 : utf8CharacterLength(text));
        const bool isBarred = character.empty() || (first < ' ' && first != '\n' && first != '\t') ||
                              character == "\xEF\xBF\xBE" || character == "\xEF\xBF\xBF";
        if (isBarred)
            markup += fmt::format("\\x{:02x}", first);
        else if (first == '&' || first == '<' || first == '>' || first == '"')
            markup += fmt::format("&#{};", first);
        else
            markup += character;
        text.remove_prefix(isBarred ? 1 : character.size());
    }
    return markup;
}

}  // namespace framemill::results

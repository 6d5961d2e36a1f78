#include "engine/media/bands.h"

#include <algorithm>
#include <charconv>
#include <string>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace framemill::media {

Bands parseBands(std::string_view text) {
    Bands bands;
    for (const std::string& piece : split(trimmed(text), ',')) {
        const std::string_view digits = trimmed(piece);
        int& band = bands.emplace_back(0);
        if (std::from_chars(digits.begin(), digits.end(), band).ptr != digits.end()) band = 0;
    }
    if (bands.size() == 2 || bands.size() > 3 ||
        std::ranges::any_of(bands, [](int band) { return band < 1; }))
        throw Refusal("'" + std::string(text) +
                      "' names no bands. Give three numbers from 1 for red, green and blue, as in 4,3,2, or "
                      "one for grey.");
    return bands;
}

}  // namespace framemill::media

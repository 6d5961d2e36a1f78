#include "engine/base/ids.h"

#include <xxhash.h>

namespace framemill::inline base {

Seed Seed::with(std::string_view name) const {
    const XXH128_hash_t hash = XXH3_128bits_withSeed(name.data(), name.size(), m_low);
    Seed derived;
    derived.m_low = hash.low64 ^ m_high;
    derived.m_high = hash.high64;
    return derived;
}

Seed Seed::with(uint64_t number) const {
    return with(std::string_view(reinterpret_cast<const char*>(&number), sizeof number));
}

std::string Seed::uuid() const {
    constexpr std::string_view digits = "0123456789abcdef";
    std::string text = "xxxxxxxx-xxxx-4xxx-vxxx-xxxxxxxxxxxx";
    int used = 0;
    for (char& place : text) {
        if (place != 'x' && place != 'v') continue;
        const uint64_t nibble = ((used < 16 ? m_low : m_high) >> (4 * (used % 16))) & 15;
        place = digits[place == 'v' ? 8 + nibble % 4 : nibble];
        ++used;
    }
    return text;
}

}  // namespace framemill::inline base

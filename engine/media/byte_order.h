#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace framemill::media {

/// The number in up to 8 bytes.
inline int64_t bigEndian(std::string_view bytes) {
    uint64_t value = 0;
    for (const char byte : bytes) value = value << 8 | uint8_t(byte);
    return int64_t(value);
}

inline int64_t littleEndian(std::string_view bytes) {
    return bigEndian(std::string(bytes.rbegin(), bytes.rend()));
}

}  // namespace framemill::media

#pragma once

// Checking a zlib stream that lies somewhere in a file. Both functions throw InputError (Unreadable).

#include <cstdint>
#include <span>

namespace framemill::media {

class MediaFile;

struct ZlibStream {
    const MediaFile& file;
    int64_t offset = 0;
    int64_t bytes = 0;

    /// Whether its last bytes are the checksum of `contents`. That is far quicker than isIntact().
    bool endsWithChecksumOf(std::span<const uint8_t> contents) const;
    /// Whether it inflates to at most `mostBytes`, with the right checksum. It takes little memory.
    bool isIntact(int64_t mostBytes) const;
};

}  // namespace framemill::media

#include "engine/media/zlib_stream.h"

#include <algorithm>
#include <memory>
#include <vector>

#include <isa-l/igzip_lib.h>
#include <libdeflate.h>

#include "engine/media/media_file.h"

namespace framemill::media {

bool ZlibStream::endsWithChecksumOf(std::span<const uint8_t> contents) const {
    constexpr int checksumBytes = 4;
    if (bytes < checksumBytes) return false;
    uint32_t stated = 0;
    for (const char byte : file.read(offset + bytes - checksumBytes, checksumBytes))
        stated = stated << 8 | uint8_t(byte);
    return stated == libdeflate_adler32(1, contents.data(), contents.size());
}

bool ZlibStream::isIntact(int64_t mostBytes) const {
    constexpr int64_t partBytes = 128 << 10;
    const auto state = std::make_unique<inflate_state>();
    isal_inflate_init(state.get());
    state->crc_flag = ISAL_ZLIB;
    std::string input;
    std::vector<uint8_t> output(partBytes);
    for (int64_t taken = 0, inflated = 0; state->block_state != ISAL_BLOCK_FINISH;) {
        if (state->avail_in == 0) {
            input = file.read(offset + taken, std::min(partBytes, bytes - taken));
            taken += std::ssize(input);
            state->next_in = reinterpret_cast<uint8_t*>(input.data());
            state->avail_in = uint32_t(input.size());
        }
        state->next_out = output.data();
        state->avail_out = partBytes;
        const uint32_t offered = state->avail_in;
        if (isal_inflate(state.get()) != ISAL_DECOMP_OK) return false;
        inflated += partBytes - state->avail_out;
        const bool isStuck = state->avail_in == offered && state->avail_out == partBytes;
        if (inflated > mostBytes || (isStuck && state->block_state != ISAL_BLOCK_FINISH)) return false;
    }
    return true;
}

}  // namespace framemill::media

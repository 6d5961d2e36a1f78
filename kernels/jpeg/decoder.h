#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "kernels/bgr_surface.h"
#include "kernels/jpeg/picture.h"
#include "kernels/pinned_buffer.h"
#include "kernels/stream.h"

namespace framemill::jpeg {

/// Decodes JPEGs on the CUDA cores, on a stream of its own. For one thread at a time.
class Decoder {
public:
    Decoder();
    Decoder(const Decoder&) = delete;
    ~Decoder();

    /// Fills each target, which has its picture's upright size and rows that are aligned to 8 bytes, and
    /// sleeps until that is done. Gives false for a picture that is damaged, or whose codes do not fall into
    /// step: its target is then undefined, and only a sequential decoder can say more.
    /// Throws OutOfMemory and GpuError.
    std::vector<bool> decode(std::span<const Picture> pictures, std::span<const BgrSurface> targets);

private:
    Stream m_stream;
    cudaEvent_t m_finished = nullptr;
    PinnedBuffer<std::byte> m_staging;
};

}  // namespace framemill::jpeg

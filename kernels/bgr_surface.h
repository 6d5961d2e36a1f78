#pragma once

#include <cstddef>
#include <cstdint>

namespace framemill {

/// Borrowed interleaved BGR pixels: in GPU memory for a kernel, and in the host's for its CPU twin.
struct BgrSurface {
    uint8_t* data = nullptr;
    /// Bytes from one row to the next.
    size_t pitch = 0;
    int width = 0;
    int height = 0;
};

}  // namespace framemill

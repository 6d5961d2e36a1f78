#pragma once

#include <cstddef>
#include <cstdint>

#include <cuda_runtime_api.h>

#include "kernels/orientation.h"
#include "kernels/yuv_frame.h"

// Both functions only enqueue: no allocation, no wait. Their CPU twins are YuvFrame::pixel() and upright().

namespace framemill {

/// Borrowed interleaved BGR pixels in GPU memory.
struct BgrSurface {
    uint8_t* data = nullptr;
    /// Bytes from one row to the next.
    size_t pitch = 0;
    int width = 0;
    int height = 0;
};

/// Fills `target`, which has the upright size, with `source` turned upright.
void turnUpright(const BgrSurface& source, Orientation orientation, const BgrSurface& target,
                 cudaStream_t stream);
/// The same for a video frame, whose colours are converted on the way.
void turnUpright(const YuvFrame& source, Orientation orientation, const BgrSurface& target,
                 cudaStream_t stream);

}  // namespace framemill

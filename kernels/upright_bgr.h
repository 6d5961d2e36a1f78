#pragma once

#include <cuda_runtime_api.h>

#include "kernels/bgr_surface.h"
#include "kernels/orientation.h"
#include "kernels/yuv_frame.h"

namespace framemill {

/// Fills `target`, which has the upright size, with the frame's colours. Enqueues only: no allocation, no
/// wait. Its CPU twins are YuvFrame::pixel() and upright().
void turnUpright(const YuvFrame& source, Orientation orientation, const BgrSurface& target,
                 cudaStream_t stream);

}  // namespace framemill

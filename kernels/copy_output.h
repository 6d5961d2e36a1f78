#pragma once

#include "kernels/host_device.h"
#include "kernels/network/tensor.h"

namespace framemill {

/// Copies the first `images` of `source` into `target` as FP32, row by row and without gaps, and sets
/// `notFinite` to 1 for each that holds NaN or infinity. Both may be pinned host memory. Enqueues only.
void copyAsFloats(const network::Tensor& source, int images, float* target, int* notFinite,
                  cudaStream_t stream);

}  // namespace framemill

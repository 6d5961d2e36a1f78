#pragma once

#include <opencv2/core/mat.hpp>

#include "engine/vision/geometry.h"

namespace framemill::cuda {

/// An uninitialised BGR matrix for pixels on their way to or from the GPU. A large one is page-locked and
/// has been used before, while a limited supply lasts: the GPU then copies it without a core's help, and the
/// system need not map its pages anew for each picture. Thread-safe.
cv::Mat pageLockedMatrix(Size size);

}  // namespace framemill::cuda

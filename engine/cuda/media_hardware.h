#pragma once

#include <memory>

#include "engine/gpu/media_hardware.h"

namespace framemill {

/// Costs nothing until its first picture. On a card without a JPEG decoder it refuses them all.
std::unique_ptr<JpegEngine> createNvjpegEngine();

/// Also makes the device's primary context current on this thread.
std::unique_ptr<FrameConverter> createCudaFrameConverter();

}  // namespace framemill

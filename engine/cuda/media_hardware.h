#pragma once

#include <memory>

#include "engine/media/media_hardware.h"

namespace framemill::cuda {

/// Costs nothing until its first picture. On a card without a JPEG decoder it refuses them all.
std::unique_ptr<media::JpegEngine> createNvjpegEngine();

/// Also makes the device's primary context current on this thread.
std::unique_ptr<media::FrameConverter> createCudaFrameConverter();

}  // namespace framemill::cuda

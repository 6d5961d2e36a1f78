#pragma once

#include <memory>

#include "engine/media/media_hardware.h"
#include "kernels/jpeg/decoder.h"

namespace framemill::cuda {

/// As MediaHardware::decodeJpegs().
std::vector<std::shared_ptr<const Pixels>> decodeJpegsWith(jpeg::Decoder& decoder,
                                                           std::span<const jpeg::Picture> pictures);

/// Also makes the device's primary context current on this thread.
std::unique_ptr<media::FrameConverter> createCudaFrameConverter();

}  // namespace framemill::cuda

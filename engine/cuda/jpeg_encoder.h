#pragma once

#include <memory>
#include <string>

#include <nvjpeg.h>

#include "kernels/stream.h"

namespace framemill::cuda {

class DevicePixels;

/// Encodes JPEGs on the CUDA cores, through nvJPEG. For one thread at a time. Throws OutOfMemory and
/// GpuError.
class JpegEncoder {
public:
    JpegEncoder();

    /// In 4:2:0 with the standard's tables, as libjpeg does by default.
    std::string encode(const DevicePixels& pixels, int quality);

private:
    template <class Handle>
    using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, nvjpegStatus_t (*)(Handle)>;

    Stream m_stream;
    Owned<nvjpegHandle_t> m_library{nullptr, nvjpegDestroy};
    Owned<nvjpegEncoderState_t> m_state{nullptr, nvjpegEncoderStateDestroy};
    Owned<nvjpegEncoderParams_t> m_settings{nullptr, nvjpegEncoderParamsDestroy};
};

}  // namespace framemill::cuda

#pragma once

#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include "engine/vision/geometry.h"
#include "engine/vision/pixels.h"
#include "kernels/orientation.h"
#include "kernels/yuv_frame.h"

namespace framemill::media {

/// A whole, undamaged baseline JPEG stream, grey or YCbCr.
struct JpegPicture {
    std::string_view bytes;
    /// As stored, before `orientation`.
    Size size;
    Orientation orientation;
};

/// A GPU's fixed-function JPEG decoder. Thread-safe: calls made at once are merged into one batch.
class JpegEngine {
public:
    virtual ~JpegEngine() = default;

    /// False on the many cards that have no such decoder. The first call starts it.
    virtual bool isAvailable() = 0;
    /// Upright pixels for each picture, or null where the hardware refuses it. Throws OutOfMemory and
    /// GpuError.
    virtual std::vector<std::shared_ptr<const Pixels>> decode(std::span<const JpegPicture> pictures) = 0;
};

/// Turns one video's frames into pixels on the GPU. For one thread at a time.
class FrameConverter {
public:
    virtual ~FrameConverter() = default;

    /// The CUstream that the video decoder must write its frames on.
    virtual void* stream() const = 0;
    /// `frame` lies in GPU memory, and has been read when this returns. Throws OutOfMemory and GpuError.
    virtual std::shared_ptr<const Pixels> convert(const YuvFrame& frame, Orientation orientation) = 0;
};

/// What a GPU offers to the decoders. Thread-safe.
class MediaHardware {
public:
    virtual ~MediaHardware() = default;

    /// A copy of a BGR matrix in the GPU's memory. Throws OutOfMemory.
    virtual std::shared_ptr<const Pixels> upload(const cv::Mat& matrix) = 0;
    virtual JpegEngine& jpegEngine() = 0;
    /// Also makes the GPU's context current on this thread, where FFmpeg's decoder can pick it up.
    virtual std::unique_ptr<FrameConverter> createFrameConverter() = 0;
};

}  // namespace framemill::media

#pragma once

#include <memory>
#include <span>
#include <string>
#include <vector>

#include "engine/vision/pixels.h"
#include "kernels/jpeg/picture.h"
#include "kernels/orientation.h"
#include "kernels/yuv_frame.h"

namespace framemill::media {

/// Turns one video's frames into pixels on the GPU. For one thread at a time.
class FrameConverter {
public:
    virtual ~FrameConverter() = default;

    /// The CUstream that the video decoder must write its frames on.
    virtual void* stream() const = 0;
    /// `frame` lies in GPU memory, and has been read when this returns. Throws OutOfMemory and GpuError.
    virtual std::shared_ptr<const Pixels> convert(const YuvFrame& frame, Orientation orientation) = 0;
};

/// What a GPU offers to the decoders and encoders. Thread-safe.
class MediaHardware {
public:
    virtual ~MediaHardware() = default;

    /// A copy of a BGR matrix in the GPU's memory. Throws OutOfMemory.
    virtual std::shared_ptr<const Pixels> upload(const cv::Mat& matrix) = 0;
    /// Upright pixels for each picture, with the bits that the CPU's decoder gives; or null, where that one
    /// must take over because the picture is damaged or odd. Throws OutOfMemory and GpuError.
    virtual std::vector<std::shared_ptr<const Pixels>> decodeJpegs(
        std::span<const jpeg::Picture> pictures) = 0;
    /// The bytes of a file, for a BGR matrix. Throws OutOfMemory and GpuError.
    virtual std::string encodeJpeg(const cv::Mat& matrix, int quality) = 0;
    /// Also makes the GPU's context current on this thread, where FFmpeg can pick it up.
    virtual std::unique_ptr<FrameConverter> createFrameConverter() = 0;
};

}  // namespace framemill::media

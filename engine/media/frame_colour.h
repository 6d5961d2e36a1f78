#pragma once

#include <optional>

#include "engine/media/ffmpeg.h"
#include "kernels/yuv_frame.h"

struct AVPixFmtDescriptor;

namespace cv {
class Mat;
}

namespace framemill::media {

/// Of its samples, also where they lie in the GPU's memory.
const AVPixFmtDescriptor& layoutOf(const AVFrame& frame);

/// By its tags.
YuvMatrix coloursOf(const AVFrame& frame);

/// A view of `frame`, in host or GPU memory, if its samples are 4:2:0.
std::optional<YuvFrame> asYuv420(const AVFrame& frame);

/// Turns decoded frames in host memory into BGR, by their colour tags (BT.601 where there are none).
/// For 4:2:0 the bits are those of YuvFrame::pixel(), which the GPU gives too. HDR is tone-mapped, and may
/// lie in the GPU's memory. For one thread at a time.
class FrameColour {
public:
    /// Empty if FFmpeg cannot convert the frame's format.
    cv::Mat toBgr(const AVFrame& frame);

private:
    struct Source {
        int width, height, format, colourSpace;
        bool isFullRange;

        bool operator==(const Source&) const = default;
    };
    void prepareScaler(const Source& source);

    Source m_source{};
    Ffmpeg<SwsContext> m_scaler;
};

}  // namespace framemill::media

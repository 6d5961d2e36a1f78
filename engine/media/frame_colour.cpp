#include "engine/media/frame_colour.h"

#include <array>

#include <opencv2/core/mat.hpp>

extern "C" {
#include <libavutil/hwcontext.h>
#include <libavutil/pixdesc.h>
#include <libswscale/swscale.h>
}

#include "engine/media/tone_mapping.h"

namespace framemill::media {
namespace {

bool isFullRange(const AVFrame& frame) {
    return frame.color_range == AVCOL_RANGE_JPEG || frame.format == AV_PIX_FMT_YUVJ420P ||
           frame.format == AV_PIX_FMT_YUVJ422P || frame.format == AV_PIX_FMT_YUVJ444P ||
           (frame.color_range == AVCOL_RANGE_UNSPECIFIED &&
            av_pix_fmt_desc_get(AVPixelFormat(frame.format))->nb_components == 1);
}

/// Whether the scaler's vector code takes the frame. Its other code rounds and interpolates differently.
bool suitsFastScaler(const YuvFrame& frame) {
    return frame.bits == 8 && frame.chromaStep == 1 && frame.width % 2 == 0 && frame.height % 2 == 0;
}

cv::Mat convertPixelByPixel(const YuvFrame frame) {
    cv::Mat matrix(frame.height, frame.width, CV_8UC3);
    for (int y = 0; y < frame.height; ++y) {
        Bgr* row = matrix.ptr<Bgr>(y);
        for (int x = 0; x < frame.width; ++x) row[x] = frame.pixel(x, y);
    }
    return matrix;
}

}  // namespace

YuvMatrix coloursOf(const AVFrame& frame) {
    return YuvMatrix::from(sws_getCoefficients(frame.colorspace), isFullRange(frame));
}

const AVPixFmtDescriptor& layoutOf(const AVFrame& frame) {
    const AVPixelFormat format =
        frame.hw_frames_ctx ? reinterpret_cast<const AVHWFramesContext*>(frame.hw_frames_ctx->data)->sw_format
                            : AVPixelFormat(frame.format);
    return *av_pix_fmt_desc_get(format);
}

std::optional<YuvFrame> asYuv420(const AVFrame& frame) {
    const AVPixFmtDescriptor& layout = layoutOf(frame);
    if (layout.nb_components != 3 || layout.log2_chroma_w != 1 || layout.log2_chroma_h != 1 ||
        (layout.flags & AV_PIX_FMT_FLAG_BE) || frame.linesize[0] < 0)
        return {};
    // FFmpeg leaves the top and left margins of a frame in the GPU's memory for us to cut off.
    const int left = int(frame.crop_left), top = int(frame.crop_top);
    const auto start = [&](int component) {
        const AVComponentDescriptor& samples = layout.comp[component];
        const int shrink = component == 0 ? 1 : 2;
        return frame.data[samples.plane] + samples.offset +
               ptrdiff_t{top / shrink} * frame.linesize[samples.plane] +
               ptrdiff_t{left / shrink} * samples.step;
    };
    return YuvFrame{.luma = start(0),
                    .cb = start(1),
                    .cr = start(2),
                    .lumaPitch = size_t(frame.linesize[0]),
                    .chromaPitch = size_t(frame.linesize[1]),
                    .chromaStep = layout.comp[1].step,
                    .bits = layout.comp[0].depth + layout.comp[0].shift,
                    .width = frame.width - left,
                    .height = frame.height - top,
                    .matrix = coloursOf(frame)};
}

cv::Mat FrameColour::toBgr(const AVFrame& frame) {
    if (isHdr(frame)) return toneMapped(frame);
    if (const std::optional<YuvFrame> yuv = asYuv420(frame); yuv && !suitsFastScaler(*yuv))
        return convertPixelByPixel(*yuv);

    const Source source{frame.width, frame.height, frame.format, frame.colorspace, isFullRange(frame)};
    if (source != m_source) prepareScaler(source);
    if (!m_scaler) return {};
    // The scaler writes whole vectors, and leaves out a row's last pixels unless it has room for that.
    cv::Mat padded(frame.height, FFALIGN(frame.width, 32), CV_8UC3);
    const std::array<uint8_t*, 4> planes{padded.data};
    const std::array<int, 4> pitches{int(padded.step)};
    if (sws_scale(m_scaler.get(), frame.data, frame.linesize, 0, frame.height, planes.data(),
                  pitches.data()) < 0)
        return {};
    return padded.colRange(0, frame.width);
}

void FrameColour::prepareScaler(const Source& source) {
    constexpr int unchanged = 1 << 16;
    m_source = source;
    m_scaler.reset(sws_getContext(source.width, source.height, AVPixelFormat(source.format), source.width,
                                  source.height, AV_PIX_FMT_BGR24, SWS_BICUBIC, nullptr, nullptr, nullptr));
    const int* table = sws_getCoefficients(source.colourSpace);
    if (m_scaler)
        sws_setColorspaceDetails(m_scaler.get(), table, source.isFullRange, table, 1, 0, unchanged,
                                 unchanged);
}

}  // namespace framemill::media

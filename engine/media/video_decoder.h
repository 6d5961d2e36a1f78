#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <optional>

#include "engine/media/frame_colour.h"
#include "engine/media/media_hardware.h"
#include "engine/media/motion_jpeg.h"

namespace framemill::media {

class MediaHardware;

/// FFmpeg's decoder that hands this codec to NVDEC. Null if it has none, or the codec leaves its output open,
/// so that pixels would depend on which decoder made them.
const AVCodec* gpuDecoderFor(AVCodecID codec);

/// Whether frames of this kind are offered to NVDEC, which may still refuse them.
bool suitsNvdec(const AVCodecParameters& codec);

enum class DecodingPlace { GpuIfPossible, CpuAfterDamage, CpuAfterRefusal };

/// Turns one stream's packets into frames, and frames into pixels. For one thread at a time.
class VideoDecoder {
public:
    /// `path` only names the file. Throws InputError.
    VideoDecoder(std::filesystem::path path, const AVStream& stream, MediaHardware* gpu, int threads,
                 DecodingPlace place = DecodingPlace::GpuIfPossible);

    /// Null says that no more packets follow. Call it only after receive() has returned null.
    void send(const AVPacket* packet);
    /// The next frame in presentation order, valid until the next call; null if that needs another packet.
    /// Only pixels() may read its samples, which Motion JPEG does not have before.
    const AVFrame* receive();
    /// Whether receive() has returned the last frame.
    bool isDrained() const { return m_isDrained; }
    /// Whether some packet could not be decoded, or only by guessing at part of it.
    bool hasMetDamage() const { return m_hasMetDamage; }
    /// The GPU's decoder refuses some damage, and covers the rest with whatever its memory held, which may be
    /// of another video. What it gives from then on must not be used.
    bool hasFailedOnGpu() const { return m_isRefusedByGpu || (m_hasMetDamage && m_codec->hw_device_ctx); }
    /// The card has said that it does not take this stream. That is a failure on the GPU too.
    bool isRefusedByGpu() const { return m_isRefusedByGpu; }

    /// Whether frames like this one are the GPU's to decode.
    bool usesGpuFor(const AVFrame& frame) const {
        return frame.hw_frames_ctx || (m_gpu && m_motionJpeg.suitsGpu());
    }
    /// In the GPU's memory if there is one, also for a frame that was decoded in software.
    std::shared_ptr<const Pixels> pixels(const AVFrame& frame, Orientation orientation);

    /// Whether it has run on the GPU, and met nothing that could change how it decodes another stream.
    bool isReusable() const { return m_look && m_isUniform && !hasFailedOnGpu(); }
    /// Whether the stream was encoded with the very settings that this decoder was made for.
    bool suits(const AVStream& stream) const;
    /// Forgets its stream, and is ready for one that it suits.
    void restart(std::filesystem::path path, const AVStream& stream);

private:
    /// A frame's size and colours, which a stream may change midway.
    using Look = std::array<int, 5>;

    static AVPixelFormat insistOnGpu(AVCodecContext* codec, const AVPixelFormat* offered);
    void check(int status);
    void note(const AVFrame& frame);
    std::shared_ptr<const Pixels> decodeHeldPicture(Orientation orientation);
    cv::Mat decodeHeldPictureOnCpu(Orientation orientation);
    cv::Mat uprightBgr(const AVFrame& frame, Orientation orientation);
    std::shared_ptr<const Pixels> delivered(const cv::Mat& matrix);

    std::filesystem::path m_path;
    MediaHardware* m_gpu;
    /// Declared before the codec, which works on its stream.
    std::unique_ptr<FrameConverter> m_converter;
    Ffmpeg<AVCodecContext> m_codec;
    Ffmpeg<AVCodecParameters> m_parameters = adopt(avcodec_parameters_alloc());
    Ffmpeg<AVFrame> m_frame = adopt(av_frame_alloc());
    FrameColour m_colour;
    MotionJpeg m_motionJpeg;
    /// Of the first frame that the GPU decoded.
    std::optional<Look> m_look;
    bool m_isUniform = true;
    bool m_needsHeaders = false;
    bool m_isRefusedByGpu = false;
    bool m_isDrained = false;
    bool m_hasMetDamage = false;
};

}  // namespace framemill::media

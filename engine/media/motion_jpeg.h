#pragma once

#include <optional>
#include <string_view>

#include "engine/media/ffmpeg.h"
#include "kernels/jpeg/picture.h"

namespace framemill::media {

/// Each packet of Motion JPEG is a whole picture. So it can stand for its frame without being decoded, until
/// somebody wants the pixels, and then the GPU can make them. For one thread at a time.
class MotionJpeg {
public:
    /// For AVCodecContext::get_buffer2. FFmpeg's decoder leaves what it cannot decode as it finds it, which
    /// would otherwise be part of some earlier frame.
    static int getGreyBuffer(AVCodecContext* codec, AVFrame* frame, int flags);

    /// Takes the stream's next packet, or null. False if FFmpeg must decode it now, as it must the first of a
    /// pass: only it knows which streams are interlaced or upside down, and their colours.
    bool hold(const AVPacket* packet);
    /// Notes what FFmpeg has made of that packet. From a frame of Motion JPEG on, its like are held.
    void learnFrom(const AVFrame& frame);
    /// Once for each packet that is held: gives `frame` its times, and no samples.
    bool announce(AVFrame& frame);

    /// Whether a plain picture was followed by a packet without one, over which FFmpeg may pass in silence.
    bool hasMetDamage() const { return m_hasMetDamage; }
    /// Whether the GPU's decoder can give FFmpeg's pixels for the latest frame that FFmpeg decoded.
    bool suitsGpu() const { return m_look && m_look->rowsPerChromaRow > 0; }
    /// That of the latest packet, if it is plain. It has its `videoColours` if it is for the GPU.
    const std::optional<jpeg::Picture>& picture() const { return m_picture; }
    const AVPacket& packet() const { return *m_packet; }
    std::string_view bytes() const;

private:
    struct Look {
        int width;
        int height;
        /// 1 for 4:2:2 and 2 for 4:2:0; 0 where FFmpeg's scaler interpolates chroma.
        int rowsPerChromaRow;
        YuvMatrix colours;
    };

    std::optional<jpeg::Picture> pictureInPacket() const;

    std::optional<Look> m_look;
    Ffmpeg<AVPacket> m_packet = adopt(av_packet_alloc());
    std::optional<jpeg::Picture> m_picture;
    bool m_owesFrame = false;
    bool m_hasMetDamage = false;
};

}  // namespace framemill::media

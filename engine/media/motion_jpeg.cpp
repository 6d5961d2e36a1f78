#include "engine/media/motion_jpeg.h"

#include <cstring>
#include <utility>

#include "engine/media/frame_colour.h"
#include "engine/media/jpeg.h"

namespace framemill::media {

int MotionJpeg::getGreyBuffer(AVCodecContext* codec, AVFrame* frame, int flags) {
    const int status = avcodec_default_get_buffer2(codec, frame, flags);
    for (const AVBufferRef* plane : frame->buf)
        if (plane) std::memset(plane->data, 128, plane->size);
    return status;
}

bool MotionJpeg::hold(const AVPacket* packet) {
    av_packet_unref(m_packet.get());
    if (packet && !(packet->flags & AV_PKT_FLAG_DISCARD)) checkMemory(av_packet_ref(m_packet.get(), packet));
    const bool wasPlain = std::exchange(m_picture, pictureInPacket()).has_value();
    m_hasMetDamage |= wasPlain && !m_picture && !bytes().empty() && !plainJpegIn(bytes());
    return m_owesFrame = m_picture.has_value();
}

void MotionJpeg::learnFrom(const AVFrame& frame) {
    const bool is420 = frame.format == AV_PIX_FMT_YUVJ420P || frame.format == AV_PIX_FMT_YUV420P;
    const bool is422 = frame.format == AV_PIX_FMT_YUVJ422P || frame.format == AV_PIX_FMT_YUV422P;
    const bool isEven = frame.width % 2 == 0 && frame.height % 2 == 0;
    m_look.reset();
    if (frame.linesize[0] > 0 && !(frame.flags & AV_FRAME_FLAG_INTERLACED))
        m_look = {frame.width, frame.height, is420 ? 2 : int(is422 && isEven), coloursOf(frame)};
    // Its pixels are made again like all later ones, or those of a damaged frame would depend on the pass.
    m_picture = pictureInPacket();
}

bool MotionJpeg::announce(AVFrame& frame) {
    if (!std::exchange(m_owesFrame, false)) return false;
    av_frame_unref(&frame);
    frame.pts = m_packet->pts;
    frame.best_effort_timestamp = m_packet->pts == AV_NOPTS_VALUE ? m_packet->dts : m_packet->pts;
    frame.flags = AV_FRAME_FLAG_KEY;
    return true;
}

std::string_view MotionJpeg::bytes() const {
    return {reinterpret_cast<const char*>(m_packet->data), size_t(m_packet->size)};
}

std::optional<jpeg::Picture> MotionJpeg::pictureInPacket() const {
    if (!m_look) return {};
    std::optional<jpeg::Picture> picture = plainJpegIn(bytes());
    if (!picture || picture->width != m_look->width || picture->height != m_look->height) return {};
    const jpeg::Sampling chroma = picture->chroma;
    if (picture->luma == jpeg::Sampling{2 * chroma.across, m_look->rowsPerChromaRow * chroma.down})
        picture->videoColours = m_look->colours;
    return picture;
}

}  // namespace framemill::media

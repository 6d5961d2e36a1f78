#include "engine/media/video_decoder.h"

#include <algorithm>
#include <tuple>
#include <utility>

#include <opencv2/core.hpp>

extern "C" {
#include <libavutil/pixdesc.h>
}

#include "engine/media/jpeg.h"
#include "engine/media/media_file.h"
#include "engine/media/media_hardware.h"
#include "engine/media/nvdec_status.h"
#include "engine/media/tone_mapping.h"
#include "engine/media/upright.h"
#include "engine/vision/pixels.h"

namespace framemill::media {
namespace {

bool suitsHardware(const AVCodecParameters& codec) {
    if (codec.width % 2 != 0 || codec.height % 2 != 0) return false;  // NVDEC would stretch the picture
    // Only 4:2:0 is turned into colours on the GPU.
    const AVPixFmtDescriptor* layout = av_pix_fmt_desc_get(AVPixelFormat(codec.format));
    return layout && layout->nb_components == 3 && layout->log2_chroma_w == 1 && layout->log2_chroma_h == 1;
}

/// The parameter sets of H.264 and HEVC, where the container keeps them.
std::string_view headersOf(const AVCodecParameters& codec) {
    return {reinterpret_cast<const char*>(codec.extradata), size_t(codec.extradata_size)};
}

auto settingsOf(const AVCodecParameters& codec) {
    return std::tuple(codec.codec_id, codec.profile, codec.level, codec.format, codec.width, codec.height,
                      codec.color_space, codec.color_range, codec.color_trc, codec.color_primaries,
                      codec.field_order, headersOf(codec));
}

}  // namespace

const AVCodec* gpuDecoderFor(AVCodecID codec) {
    const bool isExact = codec == AV_CODEC_ID_H264 || codec == AV_CODEC_ID_HEVC || codec == AV_CODEC_ID_VP9 ||
                         codec == AV_CODEC_ID_AV1;
    const AVCodec* decoder = isExact ? avcodec_find_decoder_by_name(avcodec_get_name(codec)) : nullptr;
    if (!decoder) return nullptr;
    for (int index = 0; const AVCodecHWConfig* config = avcodec_get_hw_config(decoder, index); ++index)
        if (config->device_type == AV_HWDEVICE_TYPE_CUDA) return decoder;
    return nullptr;
}

bool suitsNvdec(const AVCodecParameters& codec) {
    return gpuDecoderFor(codec.codec_id) && suitsHardware(codec);
}

VideoDecoder::VideoDecoder(std::filesystem::path path, const AVStream& stream, MediaHardware* gpu,
                           int threads, DecodingPlace place)
    : m_path(std::move(path)), m_gpu(gpu) {
    const AVCodec* decoder = gpuDecoderFor(stream.codecpar->codec_id);
    Ffmpeg<AVBufferRef> device;
    if (gpu && place == DecodingPlace::GpuIfPossible && suitsNvdec(*stream.codecpar)) {
        heedNvdecStatus();
        m_converter = gpu->createFrameConverter();
        device = currentCudaDevice(m_converter->stream());
    }
    if (!device) decoder = avcodec_find_decoder(stream.codecpar->codec_id);
    if (!decoder) throw undecodable(m_path, "there is no decoder for its codec");
    m_codec = adopt(avcodec_alloc_context3(decoder));
    checkMemory(avcodec_parameters_to_context(m_codec.get(), stream.codecpar));
    checkMemory(avcodec_parameters_copy(m_parameters.get(), stream.codecpar));
    m_codec->pkt_timebase = stream.time_base;
    m_codec->flags |= AV_CODEC_FLAG_UNALIGNED;  // or a stream's left margin is not cut off
    if (decoder->id == AV_CODEC_ID_MJPEG) m_codec->get_buffer2 = MotionJpeg::getGreyBuffer;
    m_codec->thread_count = device ? 1 : threads;
    if (device) {
        m_codec->hw_device_ctx = device.release();
        m_codec->opaque = this;
        m_codec->get_format = insistOnGpu;
    }
    if (const int status = checkMemory(avcodec_open2(m_codec.get(), decoder, nullptr)); status < 0)
        throw undecodable(m_path, describeFfmpegError(status));
}

/// FFmpeg asks the card, and then offers only the CPU's formats if that refuses. It would go on with a single
/// thread, and for AV1 with none.
AVPixelFormat VideoDecoder::insistOnGpu(AVCodecContext* codec, const AVPixelFormat* offered) {
    for (; *offered != AV_PIX_FMT_NONE; ++offered)
        if (*offered == AV_PIX_FMT_CUDA) return *offered;
    static_cast<VideoDecoder*>(codec->opaque)->m_isRefusedByGpu = true;
    return AV_PIX_FMT_NONE;
}

bool VideoDecoder::suits(const AVStream& stream) const {
    return settingsOf(*stream.codecpar) == settingsOf(*m_parameters);
}

void VideoDecoder::restart(std::filesystem::path path, const AVStream& stream) {
    m_path = std::move(path);
    av_frame_unref(m_frame.get());
    avcodec_flush_buffers(m_codec.get());
    m_codec->pkt_timebase = stream.time_base;
    m_codec->has_b_frames = stream.codecpar->video_delay;
    m_needsHeaders = !headersOf(*m_parameters).empty();
    m_isDrained = false;
}

void VideoDecoder::send(const AVPacket* packet) {
    if (m_motionJpeg.hold(packet)) return;
    m_hasMetDamage |= m_motionJpeg.hasMetDamage();
    if (!packet || !std::exchange(m_needsHeaders, false))
        return check(avcodec_send_packet(m_codec.get(), packet));
    // The packets of the last stream may have replaced some of them.
    const std::string_view headers = headersOf(*m_parameters);
    const Ffmpeg<AVPacket> first = adopt(av_packet_clone(packet));
    uint8_t* attached = av_packet_new_side_data(first.get(), AV_PKT_DATA_NEW_EXTRADATA, headers.size());
    if (!attached) checkMemory(AVERROR(ENOMEM));
    std::ranges::copy(headers, attached);
    check(avcodec_send_packet(m_codec.get(), first.get()));
}

const AVFrame* VideoDecoder::receive() {
    if (m_motionJpeg.announce(*m_frame)) return m_frame.get();
    while (!m_isDrained) {
        const int status = avcodec_receive_frame(m_codec.get(), m_frame.get());
        check(status);
        if (status == AVERROR(EAGAIN)) break;
        m_isDrained = status == AVERROR_EOF;
        if (status < 0) continue;
        note(*m_frame);
        return m_frame.get();
    }
    return nullptr;
}

void VideoDecoder::note(const AVFrame& frame) {
    m_hasMetDamage |= frame.decode_error_flags != 0 || (frame.flags & AV_FRAME_FLAG_CORRUPT);
    if (m_codec->codec_id == AV_CODEC_ID_MJPEG) m_motionJpeg.learnFrom(frame);
    const Look look{frame.width, frame.height, frame.colorspace, frame.color_range, frame.color_trc};
    if (!m_look && frame.hw_frames_ctx) m_look = look;
    m_isUniform &= frame.hw_frames_ctx && m_look == look;
}

void VideoDecoder::check(int status) {
    if (status >= 0 || status == AVERROR(EAGAIN) || status == AVERROR_EOF) return;
    m_hasMetDamage = true;
    checkMemory(status);
}

std::shared_ptr<const Pixels> VideoDecoder::pixels(const AVFrame& frame, Orientation orientation) {
    if (frame.hw_frames_ctx && !isHdr(frame)) {
        if (const std::optional<YuvFrame> yuv = asYuv420(frame))
            return m_converter->convert(*yuv, orientation);
        throw undecodable(m_path, "its pixel format changes midway");
    }
    try {
        return m_motionJpeg.picture() ? decodeHeldPicture(orientation)
                                      : delivered(uprightBgr(frame, orientation));
    } catch (const cv::Exception& error) {
        if (error.code == cv::Error::StsNoMem) checkMemory(AVERROR(ENOMEM));
        throw;
    }
}

std::shared_ptr<const Pixels> VideoDecoder::decodeHeldPicture(Orientation orientation) {
    jpeg::Picture picture = *m_motionJpeg.picture();
    picture.orientation = orientation;
    if (m_gpu && picture.videoColours)
        if (auto pixels = m_gpu->decodeJpegs({&picture, 1}).front()) return pixels;
    return delivered(decodeHeldPictureOnCpu(orientation));
}

/// FFmpeg tells of damage only by giving no frame. libjpeg then shows what is left of it.
cv::Mat VideoDecoder::decodeHeldPictureOnCpu(Orientation orientation) {
    const Ffmpeg<AVFrame> frame = adopt(av_frame_alloc());
    const int usual = std::exchange(m_codec->err_recognition, AV_EF_EXPLODE);
    int status = avcodec_send_packet(m_codec.get(), &m_motionJpeg.packet());
    if (status >= 0) status = avcodec_receive_frame(m_codec.get(), frame.get());
    m_codec->err_recognition = usual;
    if (checkMemory(status) >= 0) return uprightBgr(*frame, orientation);
    m_hasMetDamage = true;
    std::vector<InputWarning> warnings;
    return decodeJpeg(m_path, m_motionJpeg.bytes(), warnings, orientation);
}

cv::Mat VideoDecoder::uprightBgr(const AVFrame& frame, Orientation orientation) {
    const cv::Mat stored = m_colour.toBgr(frame);
    if (stored.empty()) throw undecodable(m_path, "its pixel format is not supported");
    return upright(stored, orientation);
}

std::shared_ptr<const Pixels> VideoDecoder::delivered(const cv::Mat& matrix) {
    return m_gpu ? m_gpu->upload(matrix) : hostPixels(matrix);
}

}  // namespace framemill::media

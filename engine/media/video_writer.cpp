#include "engine/media/video_writer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

extern "C" {
#include <libavcodec/bsf.h>
#include <libswscale/swscale.h>
}

#include "engine/base/errors.h"
#include "engine/media/media_hardware.h"
#include "engine/media/video_colours.h"
#include "engine/media/video_file.h"
#include "engine/vision/image.h"

namespace framemill::media {
namespace {

namespace fs = std::filesystem;

constexpr AVRational milliseconds{1, 1000};
constexpr double bitsPerPixel = 0.2;

[[noreturn]] void throwWriteFailed(const fs::path& path, const std::string& reason) {
    throw Error(Cause::WriteFailed, fmt::format("Cannot write the video {}: {}.", path.string(), reason));
}

void check(const fs::path& path, int status) {
    if (checkMemory(status) < 0)
        throwWriteFailed(path, describeFfmpegError(status) + ". Check the folder and its free space");
}

/// A container file with one video stream, which has no B-frames.
class Muxer {
public:
    Muxer(fs::path path, const char* format, const AVCodecParameters& codec, AVRational fps)
        : m_path(std::move(path)) {
        AVFormatContext* container = nullptr;
        check(m_path, avformat_alloc_output_context2(&container, nullptr, format,
                                                     ("file:" + m_path.string()).c_str()));
        m_container.reset(container);
        container->flags |= AVFMT_FLAG_BITEXACT;
        m_stream = avformat_new_stream(container, nullptr);
        check(m_path, m_stream ? avcodec_parameters_copy(m_stream->codecpar, &codec) : AVERROR(ENOMEM));
        m_stream->codecpar->codec_tag = 0;
        m_stream->time_base = milliseconds;
        m_stream->avg_frame_rate = fps;
        m_stream->sample_aspect_ratio = codec.sample_aspect_ratio;
        m_frameDuration = av_rescale_q(1, av_inv_q(fps), milliseconds);
        check(m_path, avio_open(&container->pb, container->url, AVIO_FLAG_WRITE));
        check(m_path, avformat_write_header(container, nullptr));
    }

    /// The packet's presentation time is in milliseconds.
    void write(AVPacket& packet) {
        // Containers want times to rise, and frames can be less than a millisecond apart.
        m_latestTime = packet.dts = packet.pts = std::max(packet.pts, m_latestTime + 1);
        packet.duration = m_frameDuration;
        packet.stream_index = 0;
        av_packet_rescale_ts(&packet, milliseconds, m_stream->time_base);
        check(m_path, av_write_frame(m_container.get(), &packet));
    }

    void close() {
        check(m_path, av_write_trailer(m_container.get()));
        check(m_path, avio_closep(&m_container->pb));
    }

private:
    struct Close {
        void operator()(AVFormatContext* container) const {
            avio_closep(&container->pb);
            avformat_free_context(container);
        }
    };
    fs::path m_path;
    std::unique_ptr<AVFormatContext, Close> m_container;
    AVStream* m_stream = nullptr;
    int64_t m_frameDuration = 0;
    int64_t m_latestTime = -1;
};

/// Within the limits of H.264's level 5.2, with room for rounding up to whole macroblocks.
Size encodableSize(Size size) {
    constexpr double largestArea = 4096 * 2176, longestSide = 4096;
    const double scale = std::min(
        {1.0, std::sqrt(largestArea / double(size.area())), longestSide / std::max(size.width, size.height)});
    const auto side = [&](int length) { return std::max(int(length * scale) / 2 * 2, 16); };
    return {side(size.width), side(size.height)};
}

Ffmpeg<AVFrame> allocateFrame(Size size, int64_t time) {
    Ffmpeg<AVFrame> frame = adopt(av_frame_alloc());
    frame->format = AV_PIX_FMT_YUV420P;
    frame->colorspace = AVCOL_SPC_BT709;
    frame->color_range = AVCOL_RANGE_MPEG;
    frame->width = size.width;
    frame->height = size.height;
    frame->pts = time;
    checkMemory(av_frame_get_buffer(frame.get(), 0));
    return frame;
}

Ffmpeg<AVFrame> scaledTo(Size size, const AVFrame& source, const fs::path& path) {
    Ffmpeg<AVFrame> frame = allocateFrame(size, source.pts);
    check(path, sws_scale_frame(adopt(sws_alloc_context()).get(), frame.get(), &source));
    return frame;
}

/// Null if this FFmpeg lacks it.
Ffmpeg<AVCodecContext> prepareEncoder(const char* name, const VideoFormat& format) {
    silenceFfmpeg();
    const AVCodec* codec = avcodec_find_encoder_by_name(name);
    if (!codec) return nullptr;
    Ffmpeg<AVCodecContext> encoder = adopt(avcodec_alloc_context3(codec));
    encoder->width = format.size.width;
    encoder->height = format.size.height;
    encoder->sample_aspect_ratio = av_d2q(format.pixelAspect, 1000);
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_BT709;
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->time_base = milliseconds;
    encoder->framerate = av_d2q(format.fps, 100'000);
    encoder->qmax = 30;  // keeps small labels legible in busy scenes
    encoder->gop_size = 60;
    encoder->max_b_frames = 0;
    encoder->thread_count = 1;
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
    return encoder;
}

int64_t bitRateOf(Size size, double fps) {
    return std::llround(bitsPerPixel * double(size.area()) * fps);
}

Ffmpeg<AVCodecContext> openCpuEncoder(const fs::path& path, const VideoFormat& format) {
    Ffmpeg<AVCodecContext> encoder = prepareEncoder("libopenh264", format);
    if (!encoder) throwWriteFailed(path, "this FFmpeg was built without OpenH264");
    // OpenH264 spreads the rate over 1 to 60 frames a second, whatever it is told.
    encoder->bit_rate = bitRateOf(format.size, std::clamp(format.fps, 1.0, 60.0));
    check(path, avcodec_open2(encoder.get(), nullptr, nullptr));
    return encoder;
}

/// Null if the card has none, has no session to spare, or refuses the size.
Ffmpeg<AVCodecContext> openGpuEncoder(MediaHardware& gpu, const VideoFormat& format) {
    Ffmpeg<AVCodecContext> encoder = prepareEncoder("h264_nvenc", format);
    if (!encoder) return nullptr;
    // FFmpeg would otherwise make a context of its own, which is slow and takes the GPU's memory.
    gpu.createFrameConverter();
    encoder->hw_device_ctx = currentCudaDevice(nullptr).release();
    encoder->bit_rate = bitRateOf(format.size, format.fps);
    encoder->qmin = 10;  // It heeds qmax only together with this.
    if (!encoder->hw_device_ctx || avcodec_open2(encoder.get(), nullptr, nullptr) < 0) return nullptr;
    return encoder;
}

/// A null frame ends the stream.
void encodeFrame(const fs::path& path, AVCodecContext& encoder, const AVFrame* frame, Muxer& muxer) {
    check(path, avcodec_send_frame(&encoder, frame));
    const Ffmpeg<AVPacket> packet = adopt(av_packet_alloc());
    int status = 0;
    while ((status = avcodec_receive_packet(&encoder, packet.get())) >= 0) muxer.write(*packet);
    if (status != AVERROR(EAGAIN) && status != AVERROR_EOF) check(path, status);
}

void writeWith(AVCodecContext& encoder, const fs::path& path, const VideoFormat& format,
               std::vector<VideoPicture> pictures) {
    const Ffmpeg<AVCodecParameters> codec = adopt(avcodec_parameters_alloc());
    check(path, avcodec_parameters_from_context(codec.get(), &encoder));
    // Unlike MP4, Matroska keeps a first time other than 0 exactly.
    Muxer muxer(path, "matroska", *codec, encoder.framerate);
    for (VideoPicture& waiting : pictures) {
        const VideoPicture picture = std::move(waiting);  // frees each as soon as it is encoded
        const Ffmpeg<AVFrame> scaled =
            picture.size() == format.size ? nullptr : scaledTo(format.size, picture.frame(), path);
        encodeFrame(path, encoder, scaled ? scaled.get() : &picture.frame(), muxer);
    }
    encodeFrame(path, encoder, nullptr, muxer);
    muxer.close();
}

/// False if anything fails. A fault of the disk then shows again when the CPU writes the segment.
bool writeOnGpu(MediaHardware& gpu, const fs::path& path, const VideoFormat& format,
                const std::vector<VideoPicture>& pictures) try {
    const Ffmpeg<AVCodecContext> encoder = openGpuEncoder(gpu, format);
    if (encoder) writeWith(*encoder, path, format, pictures);
    return encoder != nullptr;
} catch (const Error&) {
    return false;
}

/// Gives a segment's packets with its headers before each key frame, since the next segment may have others.
class SegmentReader {
public:
    explicit SegmentReader(fs::path path) : m_path(std::move(path)) {
        check(m_path, openContainer(m_path, "matroska", m_container));
        if (m_container->nb_streams != 1) throwWriteFailed(m_path, "it is damaged");
        AVBSFContext* filter = nullptr;
        check(m_path, av_bsf_alloc(av_bsf_get_by_name("h264_mp4toannexb"), &filter));
        m_filter.reset(filter);
        check(m_path, avcodec_parameters_copy(filter->par_in, stream().codecpar));
        check(m_path, av_bsf_init(filter));
        filter->par_out->sample_aspect_ratio = stream().sample_aspect_ratio;
    }

    const AVStream& stream() const { return *m_container->streams[0]; }
    const AVCodecParameters& codec() const { return *m_filter->par_out; }

    void copyTo(Muxer& muxer) {
        const Ffmpeg<AVPacket> packet = adopt(av_packet_alloc());
        int status = 0;
        while ((status = av_read_frame(m_container.get(), packet.get())) >= 0) {
            check(m_path, av_bsf_send_packet(m_filter.get(), packet.get()));
            check(m_path, av_bsf_receive_packet(m_filter.get(), packet.get()));
            muxer.write(*packet);
            av_packet_unref(packet.get());
        }
        if (status != AVERROR_EOF) check(m_path, status);
    }

private:
    fs::path m_path;
    Ffmpeg<AVFormatContext> m_container;
    Ffmpeg<AVBSFContext> m_filter;
};

}  // namespace

VideoPicture::VideoPicture(const Image& image, double timestamp) {
    const Size size = encodableSize(image.size());
    const cv::Mat whole = image.readBgr();
    cv::Mat fitted;
    if (size != image.size()) cv::resize(whole, fitted, {size.width, size.height}, 0, 0, cv::INTER_AREA);
    Ffmpeg<AVFrame> frame = allocateFrame(size, std::llround(timestamp * 1000));
    fillWithBt709(fitted.empty() ? whole : fitted, *frame);
    m_frame = std::move(frame);
}

Size VideoPicture::size() const {
    return {m_frame->width, m_frame->height};
}

bool canEncodeVideo(MediaHardware& gpu) {
    return openGpuEncoder(gpu, {.size = {640, 480}, .fps = 30}) != nullptr;
}

void writeVideoSegment(const fs::path& path, const VideoFormat& format, std::vector<VideoPicture> pictures,
                       MediaHardware* gpu) {
    if (gpu && writeOnGpu(*gpu, path, format, pictures)) return;
    writeWith(*openCpuEncoder(path, format), path, format, std::move(pictures));
}

double videoBytesPerFrame(Size size) {
    return bitsPerPixel * double(encodableSize(size).area()) / 8;
}

void joinVideoSegments(std::span<const fs::path> segments, const fs::path& output) {
    if (segments.empty()) throwWriteFailed(output, "it has no frames");
    const SegmentReader first(segments.front());
    Muxer muxer(output, "mp4", first.codec(), first.stream().avg_frame_rate);
    for (const fs::path& path : segments) {
        SegmentReader segment(path);
        if (segment.codec().width != first.codec().width || segment.codec().height != first.codec().height)
            throwWriteFailed(output, path.string() + " differs from the first segment in size");
        segment.copyTo(muxer);
    }
    muxer.close();
}

}  // namespace framemill::media

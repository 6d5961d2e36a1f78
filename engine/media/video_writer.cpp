#include "engine/media/video_writer.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include <fmt/format.h>
#include <opencv2/imgproc.hpp>

extern "C" {
#include <libswscale/swscale.h>
}

#include "engine/base/errors.h"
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

Ffmpeg<AVCodecContext> openEncoder(const fs::path& path, Size size, double fps) {
    silenceFfmpeg();
    const AVCodec* codec = avcodec_find_encoder_by_name("libopenh264");
    if (!codec) throwWriteFailed(path, "this FFmpeg was built without OpenH264");
    Ffmpeg<AVCodecContext> encoder = adopt(avcodec_alloc_context3(codec));
    encoder->width = size.width;
    encoder->height = size.height;
    encoder->pix_fmt = AV_PIX_FMT_YUV420P;
    encoder->colorspace = AVCOL_SPC_BT709;
    encoder->color_primaries = AVCOL_PRI_BT709;
    encoder->color_trc = AVCOL_TRC_BT709;
    encoder->color_range = AVCOL_RANGE_MPEG;
    encoder->time_base = milliseconds;
    encoder->framerate = av_d2q(fps, 100'000);
    // OpenH264 spreads the rate over 1 to 60 frames a second, whatever it is told.
    encoder->bit_rate = std::llround(bitsPerPixel * double(size.area()) * std::clamp(fps, 1.0, 60.0));
    encoder->qmax = 30;  // keeps small labels legible in busy scenes
    encoder->gop_size = 60;
    encoder->thread_count = 1;
    encoder->flags |= AV_CODEC_FLAG_GLOBAL_HEADER | AV_CODEC_FLAG_BITEXACT;
    check(path, avcodec_open2(encoder.get(), codec, nullptr));
    return encoder;
}

bool haveSameHeaders(const AVCodecParameters& first, const AVCodecParameters& second) {
    return std::ranges::equal(std::span(first.extradata, first.extradata_size),
                              std::span(second.extradata, second.extradata_size));
}

}  // namespace

class VideoSegmentWriter::Implementation {
public:
    Implementation(const fs::path& path, Size size, double fps)
        : m_path(path), m_encoder(openEncoder(path, encodableSize(size), fps)) {
        const Ffmpeg<AVCodecParameters> codec = adopt(avcodec_parameters_alloc());
        check(m_path, avcodec_parameters_from_context(codec.get(), m_encoder.get()));
        // Unlike MP4, Matroska keeps a first time other than 0 exactly.
        m_muxer.emplace(path, "matroska", *codec, m_encoder->framerate);
    }

    void write(const Image& image, double timestamp) {
        const Ffmpeg<AVFrame> frame = toYuv(image.readBgr());
        frame->pts = std::llround(timestamp * 1000);
        encode(frame.get());
    }

    void close() {
        encode(nullptr);
        m_muxer->close();
    }

private:
    Ffmpeg<AVFrame> toYuv(const cv::Mat& bgr) {
        const cv::Size size(m_encoder->width, m_encoder->height);
        Ffmpeg<AVFrame> source = allocateFrame(AV_PIX_FMT_BGR24), target = allocateFrame(AV_PIX_FMT_YUV420P);
        // Also copies: the scaler reads a little past the last row, which only FFmpeg's own frames allow.
        cv::resize(bgr, cv::Mat(size, CV_8UC3, source->data[0], source->linesize[0]), size, 0, 0,
                   cv::INTER_AREA);
        target->colorspace = m_encoder->colorspace;
        target->color_range = m_encoder->color_range;
        check(m_path, sws_scale_frame(m_scaler.get(), target.get(), source.get()));
        return target;
    }

    Ffmpeg<AVFrame> allocateFrame(AVPixelFormat format) const {
        Ffmpeg<AVFrame> frame = adopt(av_frame_alloc());
        frame->format = format;
        frame->width = m_encoder->width;
        frame->height = m_encoder->height;
        check(m_path, av_frame_get_buffer(frame.get(), 0));
        return frame;
    }

    void encode(const AVFrame* frame) {
        check(m_path, avcodec_send_frame(m_encoder.get(), frame));
        const Ffmpeg<AVPacket> packet = adopt(av_packet_alloc());
        int status = 0;
        while ((status = avcodec_receive_packet(m_encoder.get(), packet.get())) >= 0) m_muxer->write(*packet);
        if (status != AVERROR(EAGAIN) && status != AVERROR_EOF) check(m_path, status);
    }

    fs::path m_path;
    Ffmpeg<AVCodecContext> m_encoder;
    Ffmpeg<SwsContext> m_scaler = adopt(sws_alloc_context());
    std::optional<Muxer> m_muxer;
};

VideoSegmentWriter::VideoSegmentWriter(const fs::path& path, Size size, double fps)
    : m_implementation(std::make_unique<Implementation>(path, size, fps)) {}

VideoSegmentWriter::~VideoSegmentWriter() = default;

void VideoSegmentWriter::write(const Image& image, double timestamp) {
    m_implementation->write(image, timestamp);
}

void VideoSegmentWriter::close() {
    m_implementation->close();
}

double videoBytesPerFrame(Size size) {
    return bitsPerPixel * double(encodableSize(size).area()) / 8;
}

void joinVideoSegments(std::span<const fs::path> segments, const fs::path& output) {
    if (segments.empty()) throwWriteFailed(output, "it has no frames");
    try {
        const VideoFile first(segments.front());
        Muxer muxer(output, "mp4", *first.stream().codecpar, av_d2q(first.info().fps, 100'000));
        for (const fs::path& segment : segments) {
            VideoFile file(segment);
            if (!haveSameHeaders(*file.stream().codecpar, *first.stream().codecpar))
                throwWriteFailed(output,
                                 segment.string() + " differs from the first segment in size or rate");
            while (const AVPacket* packet = file.readPacket()) muxer.write(*adopt(av_packet_clone(packet)));
        }
        muxer.close();
    } catch (const InputError& error) {
        throw Error(Cause::WriteFailed, error.what());  // a segment is no input of the user's
    }
}

}  // namespace framemill::media

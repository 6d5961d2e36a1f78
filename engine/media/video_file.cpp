#include "engine/media/video_file.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <regex>
#include <utility>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/media/media_file.h"
#include "engine/media/upright.h"
#include "engine/media/video_decoder.h"

namespace framemill::media {
namespace {

constexpr const char* videoFormats =
    "mov,matroska,avi,asf,flv,mpeg,mpegts,mpegvideo,mxf,ogg,dhav,h264,hevc,m4v";

[[noreturn]] void throwNotAVideo(const std::filesystem::path& path, std::string_view reason) {
    throw InputError(Cause::NotAVideo,
                     fmt::format("{} is not a readable video: {}. If its recording or copying was "
                                 "cut short, copy it again or repair it.",
                                 path.string(), reason));
}

/// What FFmpeg assumes too.
constexpr double standInRate = 25;

/// Encoders that do not know the rate may state that of their clock, such as 90,000.
bool isPlausibleRate(double fps) {
    return fps > 0 && fps <= 1000;
}

}  // namespace

double rateInName(const std::filesystem::path& path) {
    static const std::array patterns{
        std::regex(R"(_fr(\d{1,3})_\d{4}-\d\d-\d\d_)"),
        std::regex(R"((?:^|[^\d.,]|\D[.,])(\d{1,3}(?:\.\d{1,3})?) ?fps(?![a-z\d]))"),
        std::regex(R"((?:^|[^a-z\d])fps=?(\d{1,3}(?:\.\d{1,3})?)(?![\d.,]))")};
    const std::string name = toLowerAscii(path.stem().native());
    for (const std::regex& pattern : patterns)
        if (std::smatch match; std::regex_search(name, match, pattern))
            return parseNumber(match.str(1)).value_or(0);
    return 0;
}

int openContainer(const std::filesystem::path& path, const char* formats, Ffmpeg<AVFormatContext>& container,
                  AVIOContext* source) {
    silenceFfmpeg();
    AVDictionary* options = nullptr;
    checkMemory(av_dict_set(&options, "protocol_whitelist", "file", 0));
    checkMemory(av_dict_set(&options, "format_whitelist", formats, 0));
    AVFormatContext* opened = adopt(avformat_alloc_context()).release();
    opened->pb = source;
    const int status = avformat_open_input(&opened, ("file:" + path.string()).c_str(), nullptr, &options);
    av_dict_free(&options);
    container.reset(opened);
    return status;
}

AVStream* mainVideoStream(const AVFormatContext& container) {
    const auto rank = [](const AVStream* stream) {
        return std::pair(stream->disposition & AV_DISPOSITION_DEFAULT,
                         int64_t{stream->codecpar->width} * stream->codecpar->height);
    };
    AVStream* best = nullptr;
    for (unsigned i = 0; i < container.nb_streams; ++i) {
        AVStream* stream = container.streams[i];
        if (stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO &&
            !(stream->disposition & AV_DISPOSITION_ATTACHED_PIC) && (!best || rank(stream) > rank(best)))
            best = stream;
    }
    return best;
}

Orientation displayOrientation(const AVPacketSideData* sideData, int count) {
    const AVPacketSideData* found = av_packet_side_data_get(sideData, count, AV_PKT_DATA_DISPLAYMATRIX);
    std::array<int32_t, 9> matrix{};
    if (!found || found->size < sizeof matrix) return {};
    std::memcpy(matrix.data(), found->data, sizeof matrix);
    // (x, y) is shown at (x * matrix[0] + y * matrix[3], x * matrix[1] + y * matrix[4]).
    if (std::abs(int64_t{matrix[1]}) > std::abs(int64_t{matrix[0]}))
        return {true, matrix[3] < 0, matrix[1] < 0};
    return {false, matrix[0] < 0, matrix[4] < 0};
}

VideoFile::VideoFile(std::filesystem::path path, std::stop_token stop, double rawFps)
    : m_path(std::move(path)), m_stop(std::move(stop)) {
    open();
    describe(rawFps);
}

void VideoFile::open() {
    const MediaFile isReadable(m_path);
    int status = openContainer(m_path, videoFormats, m_container);
    if (status >= 0) status = avformat_find_stream_info(m_container.get(), nullptr);
    if (checkMemory(status) < 0) throwNotAVideo(m_path, "its container is unknown or its header is damaged");
    m_stream = mainVideoStream(*m_container);
    if (!m_stream) throwNotAVideo(m_path, "it has no video stream");
    for (unsigned i = 0; i < m_container->nb_streams; ++i)
        if (m_container->streams[i] != m_stream) m_container->streams[i]->discard = AVDISCARD_ALL;
}

void VideoFile::describe(double rawFps) {
    const AVCodecParameters& codec = *m_stream->codecpar;
    m_info.codec = avcodec_get_name(codec.codec_id);
    m_info.isCpuOnly = codec.codec_id != AV_CODEC_ID_MJPEG && !suitsNvdec(codec);
    if (!avcodec_find_decoder(codec.codec_id))
        throw InputError(Cause::UnsupportedCodec, fmt::format("There is no decoder for the codec of {} ({}). "
                                                              "Convert it to H.264.",
                                                              m_path.string(), m_info.codec));
    if (codec.width <= 0 || codec.height <= 0) throwNotAVideo(m_path, "no picture was found in it");
    m_orientation = displayOrientation(codec.coded_side_data, codec.nb_coded_side_data);
    m_info.size = upright(checkedSize(m_path, codec.width, codec.height), m_orientation);
    if (const AVRational aspect = av_guess_sample_aspect_ratio(m_container.get(), m_stream, nullptr);
        aspect.num > 0)
        m_info.pixelAspect = av_q2d(m_orientation.transpose ? av_inv_q(aspect) : aspect);
    findRate(rawFps);
    m_info.duration = m_stream->duration > 0 ? double(m_stream->duration) * av_q2d(m_stream->time_base)
                                             : std::max(double(m_container->duration) / AV_TIME_BASE, 0.0);
    m_info.frameCountHint =
        m_stream->nb_frames > 0 ? m_stream->nb_frames : std::llround(m_info.duration * m_info.fps);
}

bool VideoFile::isRaw() const {
    const std::string_view format = m_container->iformat->name;
    return format == "h264" || format == "hevc";
}

void VideoFile::findRate(double rawFps) {
    // Without a container, FFmpeg's mean rate is the stand-in, whatever the stream says.
    const bool hasContainer = !(m_container->iformat->flags & AVFMT_NOTIMESTAMPS);
    const double stated = av_q2d(m_stream->codecpar->framerate);
    double fps = hasContainer ? av_q2d(m_stream->avg_frame_rate) : isPlausibleRate(stated) ? stated : 0;
    if (!(fps > 0)) fps = isRaw() ? rateInName(m_path) : av_q2d(m_stream->r_frame_rate);
    if (fps == 0 && isRaw()) fps = rawFps;
    m_info.isRateKnown = fps > 0 || !isRaw();
    m_info.fps = fps > 0 && std::isfinite(fps) ? fps : standInRate;
}

const AVPacket* VideoFile::readPacket() {
    if (std::exchange(m_repeatsPacket, false)) return m_packet.get();
    while (m_breakReason.empty()) {
        if (m_stop.stop_requested()) throw Stopped();
        av_packet_unref(m_packet.get());
        const int status = checkMemory(av_read_frame(m_container.get(), m_packet.get()));
        if (const int diskError = m_container->pb->error; status < 0 && diskError < 0)
            throw InputError(Cause::Unreadable, fmt::format("Cannot read {}: {}. Check its disk.",
                                                            m_path.string(), describeFfmpegError(diskError)));
        if (status == AVERROR_EOF) break;
        if (status == AVERROR(EAGAIN)) continue;
        if (isRaw()) m_packet->pts = m_packet->dts = AV_NOPTS_VALUE;
        if (status < 0)
            m_breakReason = "its container is cut off or damaged";
        else if (m_packet->stream_index != m_stream->index || m_packet->size == 0)
            continue;
        else if ((m_packet->flags & AV_PKT_FLAG_CORRUPT) && m_container->pb->eof_reached)
            m_breakReason = "it ends in the middle of a frame";
        else
            return m_packet.get();
    }
    return nullptr;
}

bool VideoFile::holdsFrame(const AVPacket& packet) const {
    constexpr uint8_t vp8IsShown = 0x10;
    if (m_stream->codecpar->codec_id == AV_CODEC_ID_VP8 && !(packet.data[0] & vp8IsShown)) return false;
    return !(packet.flags & AV_PKT_FLAG_DISCARD);
}

void VideoFile::rewind() {
    m_repeatsPacket = false;
    m_breakReason.clear();
    open();
}

void VideoFile::seek(const VideoIndex::KeyFrame& keyFrame) {
    m_repeatsPacket = false;
    m_breakReason.clear();
    // Containers differ in which time they seek by, and some land late. Reading from the start never fails.
    const int64_t margin = av_rescale_q(2, {1, 1}, m_stream->time_base);
    for (const int64_t time : {keyFrame.presentationTime, keyFrame.decodingTime - margin})
        if (av_seek_frame(m_container.get(), m_stream->index, time, AVSEEK_FLAG_BACKWARD) >= 0 &&
            skipTo(keyFrame))
            return;
    rewind();
    if (!skipTo(keyFrame)) throw undecodable(m_path, "it changed while it was being read");
}

bool VideoFile::skipTo(const VideoIndex::KeyFrame& keyFrame) {
    while (const AVPacket* packet = readPacket()) {
        if (!holdsFrame(*packet) || packet->pts < keyFrame.presentationTime) continue;
        m_repeatsPacket = packet->pts == keyFrame.presentationTime && (packet->flags & AV_PKT_FLAG_KEY);
        return m_repeatsPacket;
    }
    m_breakReason.clear();
    return false;
}

VideoInfo probeVideo(const std::filesystem::path& path) {
    return VideoFile(path).info();
}

}  // namespace framemill::media

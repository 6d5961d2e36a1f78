#include "engine/media/frame_source.h"

#include "engine/media/video_decoder_pool.h"

namespace framemill::media {
namespace {

std::unique_ptr<VideoDecoder> decoderFor(const VideoFile& file, const VideoReadOptions& options,
                                         DecodingPlace place) {
    if (options.decoders && place == DecodingPlace::GpuIfPossible)
        if (auto used = options.decoders->take(file.path(), file.stream())) return used;
    return std::make_unique<VideoDecoder>(file.path(), file.stream(), options.gpu, options.threads, place);
}

}  // namespace

FrameSource::FrameSource(VideoFile& file, VideoReadOptions& options, DecodingPlace place)
    : m_file(file),
      m_options(options),
      m_decoder(decoderFor(file, options, place)),
      m_clock(av_q2d(file.stream().time_base), file.info().fps) {}

FrameSource::~FrameSource() {
    if (m_options.decoders) m_options.decoders->giveBack(std::move(m_decoder));
}

std::optional<NumberedFrame> FrameSource::next() {
    while (!m_decoder->isDrained()) {
        const AVFrame* frame = m_decoder->receive();
        if (m_decoder->hasFailedOnGpu()) break;
        if (!frame) {
            if (!m_decoder->isDrained()) feed();
            continue;
        }
        if (!m_options.index && !m_lacksTimes) watchForLoss(*frame);
        m_latestFrameTime = std::max(m_latestFrameTime, frame->pts);
        const bool usesIndex = m_options.index && m_options.index->isSeekable();
        if (const std::optional numbered = usesIndex ? numberByIndex(*frame) : numberByCount(*frame))
            return m_latest = *numbered;
    }
    return {};
}

bool FrameSource::hasLostTail() const {
    return m_decoder->hasMetDamage() && m_latestPacketTime > m_latestFrameTime;
}

void FrameSource::feed() {
    const AVPacket* packet = m_file.readPacket();
    if (packet && m_file.holdsFrame(*packet)) {
        m_lacksTimes |= packet->pts == AV_NOPTS_VALUE;
        m_latestPacketTime = std::max(m_latestPacketTime, packet->pts);
        if (!m_options.index && !m_lacksTimes && packet->pts > m_latestFrameTime)
            m_awaited.insert(packet->pts);
    }
    m_decoder->send(packet);
}

void FrameSource::watchForLoss(const AVFrame& frame) {
    if (m_latest.index < 0) m_awaited.erase(m_awaited.begin(), m_awaited.lower_bound(frame.pts));
    if (!m_awaited.empty() && *m_awaited.begin() == frame.pts)
        m_awaited.erase(m_awaited.begin());
    else
        m_options.index = std::make_shared<VideoIndex>(m_file.path(), m_options.stop);
}

std::optional<NumberedFrame> FrameSource::numberByIndex(const AVFrame& frame) const {
    const VideoIndex& index = *m_options.index;
    const std::optional<int64_t> number = index.frameAt(frame.pts);
    if (!number || *number <= m_latest.index) return {};
    return NumberedFrame{&frame, *number, index.timestamp(*number),
                         index.timestamp(std::max<int64_t>(*number - 1, 0))};
}

NumberedFrame FrameSource::numberByCount(const AVFrame& frame) {
    const int64_t ticks = frame.best_effort_timestamp;
    const double timestamp = m_clock.advance(ticks == AV_NOPTS_VALUE ? std::nullopt : std::optional(ticks));
    return {&frame, m_latest.index + 1, timestamp, m_latest.timestamp};
}

}  // namespace framemill::media

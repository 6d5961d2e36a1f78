#include "engine/media/video_index.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/media/video_decoder.h"
#include "engine/media/video_file.h"

namespace framemill::media {
namespace {

/// The presentation times of the first few frames that decode.
std::vector<int64_t> firstDecodedTimes(VideoFile& file) {
    constexpr size_t count = 3;
    VideoDecoder decoder(file.path(), file.stream(), nullptr, 1);
    std::vector<int64_t> times;
    while (times.size() < count && !decoder.isDrained()) {
        if (const AVFrame* frame = decoder.receive())
            times.push_back(frame->pts);
        else
            decoder.send(file.readPacket());
    }
    return times;
}

}  // namespace

bool isSampled(double timestamp, double previous, double maxFps) {
    // The millisecond absorbs the rounding of containers' clocks.
    const auto interval = [&](double time) { return std::floor((time + 0.001) * maxFps); };
    return maxFps <= 0 || interval(timestamp) > interval(previous);
}

VideoIndex::VideoIndex(const std::filesystem::path& path, const std::stop_token& stop) {
    VideoFile file(path, stop);
    m_secondsPerTick = av_q2d(file.stream().time_base);
    m_isSeekable = readPackets(file) && alignWithDecoder(file);
    if (m_isSeekable) return;
    m_keyFrames.clear();
    std::iota(m_times.begin(), m_times.end(), 0);
    m_secondsPerTick = 1 / file.info().fps;
}

/// Whether each frame has a time of its own, and the clock never starts anew.
bool VideoIndex::readPackets(VideoFile& file) {
    bool isRegular = true;
    int64_t latest = AV_NOPTS_VALUE;
    while (const AVPacket* packet = file.readPacket()) {
        if (!file.holdsFrame(*packet)) continue;
        m_times.push_back(packet->pts);
        isRegular &= packet->pts != AV_NOPTS_VALUE;
        if (packet->flags & AV_PKT_FLAG_KEY) {
            isRegular &= packet->pts > latest;
            m_keyFrames.push_back({packet->pts, packet->dts == AV_NOPTS_VALUE ? packet->pts : packet->dts});
        }
        latest = std::max(latest, packet->pts);
    }
    std::ranges::sort(m_times);
    return isRegular && std::ranges::adjacent_find(m_times) == m_times.end();
}

/// Drops the packets before the first frame that decodes, as in a recording that starts between key frames.
/// Returns whether packets and frames then pair up, which they do not where a packet holds one field.
bool VideoIndex::alignWithDecoder(VideoFile& file) {
    file.rewind();
    const std::vector<int64_t> decoded = firstDecodedTimes(file);
    if (decoded.empty()) return false;
    const auto first = std::ranges::lower_bound(m_times, decoded.front());
    if (std::mismatch(decoded.begin(), decoded.end(), first, m_times.end()).first != decoded.end())
        return false;
    m_times.erase(m_times.begin(), first);
    std::erase_if(m_keyFrames, [&](const KeyFrame& key) { return key.presentationTime < m_times.front(); });
    return true;
}

int64_t VideoIndex::countSampled(double maxFps, FrameRange range) const {
    int64_t count = 0;
    for (int64_t frame = range.first; frame < std::min(range.end, frameCount()); ++frame)
        count += frame == 0 || isSampled(timestamp(frame), timestamp(frame - 1), maxFps);
    return count;
}

std::vector<FrameRange> VideoIndex::split(int64_t minimumFrames, int64_t first) const {
    std::vector<FrameRange> ranges{{first}};
    for (const KeyFrame& key : m_keyFrames) {
        const int64_t frame = *frameAt(key.presentationTime);
        if (frame - ranges.back().first < std::max<int64_t>(minimumFrames, 1)) continue;
        ranges.back().end = frame;
        ranges.push_back({frame});
    }
    return ranges;
}

std::optional<int64_t> VideoIndex::frameAt(int64_t presentationTime) const {
    const auto found = std::ranges::lower_bound(m_times, presentationTime);
    if (found == m_times.end() || *found != presentationTime) return {};
    return found - m_times.begin();
}

}  // namespace framemill::media

#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <optional>
#include <stop_token>
#include <vector>

namespace framemill::media {

class VideoFile;

/// Frames `first` to `end` - 1 of a video, numbered from 0 in presentation order.
struct FrameRange {
    static constexpr int64_t open = std::numeric_limits<int64_t>::max();

    int64_t first = 0;
    int64_t end = open;

    bool operator==(const FrameRange&) const = default;
};

/// The rule of sub-sampling: whether a frame at `timestamp` is taken, when the frame before it in the
/// source is at `previous`. A video's first frame always is.
bool isSampled(double timestamp, double previous, double maxFps);

/// Where each frame of a video is, from its packets' presentation times. Takes 8 bytes a frame. Immutable,
/// so the readers of one file can share it.
class VideoIndex {
public:
    /// Reads the whole file, at the disk's speed, but decodes only its first frames. Throws InputError as
    /// probeVideo() does, and Stopped.
    explicit VideoIndex(const std::filesystem::path& path, const std::stop_token& stop = {});

    /// False if the packets' times do not identify the frames (raw streams, some AVI and interlaced files).
    /// A reader can still start at any frame, but decodes all before it, and the counts below are estimates.
    bool isSeekable() const { return m_isSeekable; }

    int64_t frameCount() const { return std::ssize(m_times); }
    /// How many frames of `range` a reader gives at `maxFps` (0: no limit).
    int64_t countSampled(double maxFps, FrameRange range = {}) const;
    /// Consecutive ranges that cover the video from `first` on, the last one open-ended. All but the last
    /// have at least `minimumFrames`, and end at a key frame. One range unless isSeekable().
    std::vector<FrameRange> split(int64_t minimumFrames, int64_t first = 0) const;

    // What follows serves VideoReader. Times are in the stream's own ticks.

    struct KeyFrame {
        int64_t presentationTime;
        int64_t decodingTime;
    };
    /// Seconds since the first frame.
    double timestamp(int64_t frame) const { return double(m_times[frame] - m_times[0]) * m_secondsPerTick; }
    int64_t presentationTime(int64_t frame) const { return m_times[frame]; }
    std::optional<int64_t> frameAt(int64_t presentationTime) const;
    /// In presentation order.
    const std::vector<KeyFrame>& keyFrames() const { return m_keyFrames; }

private:
    bool readPackets(VideoFile& file);
    bool alignWithDecoder(VideoFile& file);

    std::vector<int64_t> m_times;
    std::vector<KeyFrame> m_keyFrames;
    double m_secondsPerTick = 0;
    bool m_isSeekable = false;
};

}  // namespace framemill::media

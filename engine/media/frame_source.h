#pragma once

#include <optional>
#include <set>

#include "engine/media/frame_clock.h"
#include "engine/media/video_decoder.h"
#include "engine/media/video_file.h"
#include "engine/media/video_reader.h"

namespace framemill::media {

struct NumberedFrame {
    /// Valid until the source's next frame.
    const AVFrame* frame = nullptr;
    int64_t index = 0;
    double timestamp = 0;
    /// Of the frame before it in the file.
    double previousTimestamp = 0;
};

/// One pass of a decoder over a file, which gives each frame the same number wherever the pass began.
///
/// A frame's number is its place in the VideoIndex, if that is seekable, and otherwise a count from the
/// start. The two agree until a packet fails to become a frame, so a pass from the start needs no index
/// before that happens, and an undamaged file is read only once.
class FrameSource {
public:
    /// Goes on from where `file` stands, which is the start unless `options` has a seekable index. Both must
    /// outlive the source, which leaves the index in `options` if it has to make one.
    FrameSource(VideoFile& file, VideoReadOptions& options, DecodingPlace place);
    FrameSource(const FrameSource&) = delete;
    ~FrameSource();

    /// Nothing after the last frame, or once the decoder has failed on the GPU.
    std::optional<NumberedFrame> next();

    VideoDecoder& decoder() { return *m_decoder; }
    /// After the last frame: whether packets that should have followed it could not be decoded.
    bool hasLostTail() const;

private:
    void feed();
    void watchForLoss(const AVFrame& frame);
    std::optional<NumberedFrame> numberByIndex(const AVFrame& frame) const;
    NumberedFrame numberByCount(const AVFrame& frame);

    VideoFile& m_file;
    VideoReadOptions& m_options;
    std::unique_ptr<VideoDecoder> m_decoder;
    FrameClock m_clock;
    NumberedFrame m_latest{.index = -1};
    int64_t m_latestFrameTime = AV_NOPTS_VALUE;
    int64_t m_latestPacketTime = AV_NOPTS_VALUE;
    /// While there is no index: the times of the packets whose frames are still to come.
    std::set<int64_t> m_awaited;
    bool m_lacksTimes = false;
};

}  // namespace framemill::media

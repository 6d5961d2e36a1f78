#pragma once

#include <deque>
#include <functional>
#include <future>
#include <set>

#include "engine/jobs/pipeline/admission.h"
#include "engine/media/video_reader.h"

namespace framemill::jobs {

/// When a long video may have more than one decoder. If its functions are empty, it never does.
struct DecodingHelp {
    /// Whether decoders are idle, so that indexing the video is worth it.
    std::function<bool()> isAvailable;
    /// A decoder, with room for so many frames of so many bytes, if one is free now.
    std::function<std::optional<Admission::Lease>(int64_t frames, int64_t frameBytes)> tryAdmit;
    /// A part is at least this long, to repay the opening of its decoder.
    int64_t shortestPart = 150;
};

/// Gives the frames of a VideoReader, and throws as one does. A GPU has several video engines and a stream
/// uses only one, so while the caller takes frames in order, other threads decode the parts that lie ahead.
class SplitVideoReader {
public:
    /// `options.range` must be open-ended.
    SplitVideoReader(std::filesystem::path path, media::VideoReadOptions options, DecodingHelp help);
    ~SplitVideoReader() { m_stop.request_stop(); }

    const media::VideoInfo& info() const { return m_info; }
    std::optional<media::VideoFrame> next();
    std::vector<media::InputWarning> takeWarnings() { return std::exchange(m_warnings, {}); }

private:
    using Frames = std::deque<media::VideoFrame>;

    struct Part {
        media::FrameRange range;
        Admission::Lease lease;
        /// Nothing if anything was amiss.
        std::future<std::optional<Frames>> frames;
    };

    void index();
    void startParts();
    std::optional<media::VideoFrame> readAlone();
    void takePart();

    std::filesystem::path m_path;
    media::VideoReadOptions m_options;
    DecodingHelp m_help;
    std::stop_source m_stop;
    std::stop_callback<std::function<void()>> m_forwardStop;

    /// Reads whatever no part covers. Closed while parts follow one another.
    std::optional<media::VideoReader> m_reader;
    media::VideoInfo m_info;
    /// The first frame that is neither given nor ready.
    int64_t m_position;
    std::vector<media::InputWarning> m_warnings;
    std::set<std::string> m_warnedOf;

    bool m_hasAskedForIndex = false;
    std::future<std::shared_ptr<const media::VideoIndex>> m_index;
    std::deque<media::FrameRange> m_unassigned;
    std::deque<Part> m_parts;
    Admission::Lease m_readyLease;
    Frames m_ready;
};

}  // namespace framemill::jobs

#include "engine/media/video_reader.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/os/machine.h"
#include "engine/media/frame_source.h"

namespace framemill::media {

class VideoReader::Implementation {
public:
    Implementation(const std::filesystem::path& path, VideoReadOptions options)
        : m_options(std::move(options)), m_file(path, m_options.stop, m_options.rawFps) {}

    const VideoInfo& info() const { return m_file.info(); }
    std::vector<InputWarning> takeWarnings() { return std::exchange(m_warnings, {}); }

    std::optional<VideoFrame> next() {
        while (!m_isFinished && firstToGive() < m_options.range.end) {
            const std::optional<NumberedFrame> frame = m_source ? m_source->next() : start();
            if (m_source->decoder().hasFailedOnGpu()) {
                moveTo(m_source->decoder().isRefusedByGpu() ? DecodingPlace::CpuAfterRefusal
                                                            : DecodingPlace::CpuAfterDamage);
                continue;
            }
            if (!frame) {
                finish();
                break;
            }
            if (isPastTheDamage(*frame)) {
                moveTo(DecodingPlace::GpuIfPossible);
                continue;
            }
            m_latestIndex = frame->index;
            m_latestTimestamp = frame->timestamp;
            if (frame->index < m_options.range.first || frame->index >= m_options.range.end) continue;
            std::shared_ptr<const Pixels> pixels;
            if (frame->index == 0 || isSampled(frame->timestamp, frame->previousTimestamp, m_options.maxFps))
                pixels = m_source->decoder().pixels(*frame->frame, m_file.orientation());
            noteDecoding(*frame->frame);
            if (pixels) return VideoFrame{frame->index, frame->timestamp, std::move(pixels)};
        }
        return {};
    }

private:
    int64_t firstToGive() const { return std::max(m_latestIndex + 1, m_options.range.first); }

    /// The first frame of a pass that is sure to reach the range's first frame.
    std::optional<NumberedFrame> start() {
        if (m_options.range.first > 0 || m_place == DecodingPlace::CpuAfterDamage) {
            if (!m_options.index)
                m_options.index = std::make_shared<VideoIndex>(m_file.path(), m_options.stop);
            if (std::optional<NumberedFrame> frame = startAtKeyFrame()) return frame;
        }
        return m_source.emplace(m_file, m_options, m_place).next();
    }

    /// Not every key frame is a clean start (with gradual refresh, frames appear only some time after it),
    /// so this backs off until one is. Nothing, and the file at its start, if none will do.
    std::optional<NumberedFrame> startAtKeyFrame() {
        const VideoIndex& index = *m_options.index;
        if (!index.isSeekable()) return {};
        const int64_t target = std::min(m_options.range.first, index.frameCount() - 1);
        const auto& keys = index.keyFrames();
        int64_t key = std::ranges::upper_bound(keys, index.presentationTime(target), {},
                                               &VideoIndex::KeyFrame::presentationTime) -
                      keys.begin() - 1;
        for (int64_t step = 1; key > 0; key -= step, step *= 2) {
            m_file.seek(keys[key]);
            const std::optional<NumberedFrame> frame = m_source.emplace(m_file, m_options, m_place).next();
            if (frame && frame->index <= target) return frame;
        }
        if (m_source) m_file.rewind();
        return {};
    }

    /// Another decoder goes on with the next frame, starting from the key frame before it.
    void moveTo(DecodingPlace place) {
        m_place = place;
        m_options.range.first = firstToGive();
        m_source.reset();
        m_file.rewind();
    }

    /// Whether the GPU can take over again at this frame. Damage comes in bursts, and each move takes time.
    bool isPastTheDamage(const NumberedFrame& frame) const {
        constexpr int64_t leastFramesOnCpu = 250;
        return m_place == DecodingPlace::CpuAfterDamage &&
               frame.index >= m_options.range.first + leastFramesOnCpu && frame.index == m_latestIndex + 1 &&
               (frame.frame->flags & AV_FRAME_FLAG_KEY) && m_options.index && m_options.index->isSeekable();
    }

    void noteDecoding(const AVFrame& frame) {
        const bool isRefused = m_options.gpu && m_place != DecodingPlace::CpuAfterDamage &&
                               !m_source->decoder().usesGpuFor(frame);
        if (isRefused && !std::exchange(m_hasNotedSoftware, true))
            warn("software_decoding",
                 fmt::format("{} is decoded on the CPU: Framemill cannot decode this kind of {} on this GPU.",
                             m_file.path().string(), info().codec));
        if (m_source->decoder().hasMetDamage() && !std::exchange(m_hasNotedDamage, true))
            warn("damaged", fmt::format("{} is damaged near frame {}; frames there may be wrong or missing.",
                                        m_file.path().string(), m_latestIndex));
    }

    void finish() {
        m_isFinished = true;
        std::string reason = m_file.breakReason();
        if (reason.empty() && (m_latestIndex < 0 || m_source->hasLostTail())) reason = "its data is damaged";
        if (!reason.empty())
            throw InputError(
                Cause::Undecodable,
                fmt::format("Cannot decode {} from frame {} on: {}. Copy it from its source again, "
                            "or repair it.",
                            m_file.path().string(), m_latestIndex + 1, reason));
        // Headers are often a little off, and a last frame may be shown for long.
        const double end = m_latestTimestamp + 1 / info().fps;
        if (end < 0.9 * info().duration - 1 && m_latestIndex + 1 < info().frameCountHint)
            warn("truncated",
                 fmt::format("{} ends after {:.1f} s, but its header says {:.1f} s. It may be cut off.",
                             m_file.path().string(), end, info().duration));
    }

    void warn(const char* cause, const std::string& message) { m_warnings.push_back({cause, message}); }

    VideoReadOptions m_options;
    VideoFile m_file;
    std::optional<FrameSource> m_source;
    DecodingPlace m_place = DecodingPlace::GpuIfPossible;
    int64_t m_latestIndex = -1;
    double m_latestTimestamp = 0;
    bool m_isFinished = false;
    bool m_hasNotedSoftware = false;
    bool m_hasNotedDamage = false;
    std::vector<InputWarning> m_warnings;
};

int preferredVideoReaders(const MediaHardware* gpu) {
    const int cores = usableCores();
    // Two for each of the seven decoders on the largest cards, so that opening a file leaves none idle.
    return gpu ? std::clamp(cores, 2, 14) : cores;
}

VideoReader::VideoReader(const std::filesystem::path& path, VideoReadOptions options)
    : m_implementation(std::make_unique<Implementation>(path, std::move(options))) {}

VideoReader::~VideoReader() = default;

const VideoInfo& VideoReader::info() const {
    return m_implementation->info();
}

std::optional<VideoFrame> VideoReader::next() {
    return m_implementation->next();
}

std::vector<InputWarning> VideoReader::takeWarnings() {
    return m_implementation->takeWarnings();
}

}  // namespace framemill::media

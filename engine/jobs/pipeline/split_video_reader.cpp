#include "engine/jobs/pipeline/split_video_reader.h"

#include "engine/base/errors.h"

namespace framemill::jobs {
namespace {

/// As many as the largest cards have engines, and one to cover the opening of the next.
constexpr size_t mostParts = 8;

std::shared_ptr<const media::VideoIndex> indexOrNull(const std::filesystem::path& path,
                                                     const std::stop_token& stop) {
    try {
        return std::make_shared<media::VideoIndex>(path, stop);
    } catch (const InputError&) {
        return nullptr;  // The reader will get to what is wrong.
    }
}

std::optional<std::deque<media::VideoFrame>> decodePart(const std::filesystem::path& path,
                                                        const media::VideoReadOptions& options) try {
    media::VideoReader reader(path, options);
    std::deque<media::VideoFrame> frames;
    while (std::optional<media::VideoFrame> frame = reader.next()) frames.push_back(std::move(*frame));
    for (const media::InputWarning& warning : reader.takeWarnings())
        if (warning.cause != std::string_view("software_decoding")) return std::nullopt;
    if (std::ssize(frames) != options.index->countSampled(options.maxFps, options.range)) return std::nullopt;
    return frames;
} catch (const InputError&) {
    return std::nullopt;
}

}  // namespace

SplitVideoReader::SplitVideoReader(std::filesystem::path path, media::VideoReadOptions options,
                                   DecodingHelp help)
    : m_path(std::move(path)),
      m_options(std::move(options)),
      m_help(std::move(help)),
      m_forwardStop(m_options.stop, [this] { m_stop.request_stop(); }),
      m_position(m_options.range.first) {
    m_options.stop = m_stop.get_token();
    m_info = m_reader.emplace(m_path, m_options).info();
}

std::optional<media::VideoFrame> SplitVideoReader::next() {
    index();
    startParts();
    while (m_ready.empty()) {
        m_readyLease = {};
        if (m_parts.empty() || m_position < m_parts.front().range.first) {
            std::optional<media::VideoFrame> frame = readAlone();
            if (!frame || m_parts.empty() || frame->index < m_parts.front().range.first) return frame;
        }
        takePart();
    }
    media::VideoFrame frame = std::move(m_ready.front());
    m_ready.pop_front();
    return frame;
}

/// Indexing reads the whole file, so it goes on beside the decoding.
void SplitVideoReader::index() {
    if (!m_hasAskedForIndex && m_help.isAvailable &&
        m_info.frameCountHint - m_position > 4 * m_help.shortestPart && m_help.isAvailable()) {
        m_hasAskedForIndex = true;
        m_index = std::async(std::launch::async, indexOrNull, m_path, m_stop.get_token());
    }
    if (!m_index.valid() || m_index.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    m_options.index = m_index.get();
    if (!m_options.index) return;
    // The first range is being read already.
    const std::vector<media::FrameRange> ranges = m_options.index->split(m_help.shortestPart, m_position);
    m_unassigned.assign(ranges.begin() + 1, ranges.end());
}

void SplitVideoReader::startParts() {
    while (!m_unassigned.empty() && m_unassigned.front().first < m_position) m_unassigned.pop_front();
    for (; !m_unassigned.empty() && m_parts.size() < mostParts; m_unassigned.pop_front()) {
        media::VideoReadOptions options = m_options;
        options.range = m_unassigned.front();
        std::optional<Admission::Lease> lease = m_help.tryAdmit(
            options.index->countSampled(options.maxFps, options.range), 3 * m_info.size.area());
        if (!lease) return;
        m_parts.push_back(
            {options.range, std::move(*lease), std::async(std::launch::async, decodePart, m_path, options)});
    }
}

std::optional<media::VideoFrame> SplitVideoReader::readAlone() {
    if (m_position == media::FrameRange::open) return std::nullopt;
    if (!m_reader) {
        m_options.range.first = m_position;
        m_reader.emplace(m_path, m_options);
    }
    std::optional<media::VideoFrame> frame = m_reader->next();
    if (frame) m_position = frame->index + 1;
    for (media::InputWarning& warning : m_reader->takeWarnings())
        if (m_warnedOf.insert(warning.cause).second) m_warnings.push_back(std::move(warning));
    return frame;
}

void SplitVideoReader::takePart() {
    m_reader.reset();
    Part part = std::move(m_parts.front());
    m_parts.pop_front();
    std::optional<Frames> frames = part.frames.get();
    if (!frames) {
        // What a decoder makes of damage depends on what it has seen, so one reads all the rest.
        m_position = part.range.first;
        m_unassigned.clear();
        m_parts.clear();
        return;
    }
    m_position = part.range.end;
    m_ready = std::move(*frames);
    m_readyLease = std::move(part.lease);
}

}  // namespace framemill::jobs

#include "engine/results/input_reader.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/media/image_decoder.h"
#include "engine/media/image_encoder.h"
#include "engine/media/image_probe.h"

namespace framemill::results {

void InputReader::turnTo(const std::string& input) {
    if (input == m_input) return;
    m_input = input;
    m_size.reset();
    m_isCounted = false;
    m_video.reset();
    m_index.reset();
}

Size InputReader::sizeOf(const ResultRow& row) {
    turnTo(row.input);
    if (m_size) return *m_size;
    try {
        m_size = row.frame ? media::probeVideo(m_run.results().seenFileOf(row.input)).size
                           : media::probeImage(m_run.results().seenFileOf(row.input)).size;
    } catch (const InputError&) {
        std::optional<Size> told;
        for (const ResultOutput& output : row.outputs) {
            if (!m_run.rows().coversInput(output)) throw;
            if (output.imageSize.area() > 0) told = output.imageSize;
        }
        if (!told) throw;
        m_size = told;
    }
    return *m_size;
}

void InputReader::fitIfPossible(ResultRow& row) {
    const bool needsSize = std::ranges::any_of(
        row.outputs, [&](const ResultOutput& output) { return m_run.rows().needsInputSize(output); });
    std::optional<Size> size;
    try {
        if (needsSize) size = sizeOf(row);
        m_run.fit(row, size);
    } catch (const InputError& error) {
        if (!std::exchange(m_isCounted, true)) m_run.countUnreadable(error);
        if (!size) m_run.fit(row, std::nullopt);
    }
}

Image InputReader::pictureOf(const ResultRow& row) {
    turnTo(row.input);
    return {row.frame ? readFrame(*row.frame)
                      : media::readImage(m_run.results().seenFileOf(row.input), m_run.results().bands()),
            row.input};
}

std::shared_ptr<const Pixels> InputReader::readFrame(int64_t frame) {
    // About the most that a seek has to decode.
    constexpr int64_t longestSkip = 250;
    constexpr int decodingThreads = 4;
    const std::filesystem::path file = m_run.results().seenFileOf(m_input);
    if (!m_index) m_index = std::make_shared<media::VideoIndex>(file, m_run.stop());
    if (!m_video || frame < m_nextFrame || (frame > m_nextFrame + longestSkip && m_index->isSeekable()))
        m_video.emplace(file, media::VideoReadOptions{.range = {.first = frame},
                                                      .index = m_index,
                                                      .threads = decodingThreads,
                                                      .stop = m_run.stop()});
    std::optional<media::VideoFrame> read = m_video->next();
    while (read && read->index < frame) read = m_video->next();
    if (!read || read->index != frame)
        throw InputError(Cause::Undecodable,
                         fmt::format("{} no longer has a frame {}.", file.string(), frame));
    m_nextFrame = frame + 1;
    return read->pixels;
}

std::string toJpeg(const Image& image) {
    try {
        return media::encodeImage(image, media::ImageFormat::Jpeg);
    } catch (const StepError& error) {
        throw InputError(Cause::TooLarge, image.provenance()->root.id + ": " + error.what());
    }
}

Box clippedBox(const Prediction& found, Size size) {
    const auto x = [&](double value) { return std::clamp<double>(value, 0, size.width); };
    const auto y = [&](double value) { return std::clamp<double>(value, 0, size.height); };
    return {x(found.box->x1), y(found.box->y1), x(found.box->x2), y(found.box->y2)};
}

}  // namespace framemill::results

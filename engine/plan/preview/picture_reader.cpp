#include "engine/plan/preview/picture_reader.h"

#include <optional>
#include <string>

#include "engine/base/errors.h"
#include "engine/media/fingerprint.h"
#include "engine/media/input_listing.h"

namespace framemill::plan {

const media::DecodedImage& PictureReader::read(const std::filesystem::path& file, int64_t frame,
                                               const media::Bands& bands) {
    if (const int64_t stamp = media::stampOf(file); file != m_file || stamp != m_stamp) {
        rest();
        m_index.reset();
        m_file = file;
        m_stamp = stamp;
    }
    if (m_picture.pixels && frame == m_frame && bands == m_bands) return m_picture;
    m_picture = {};
    if (media::mediaKindOf(file.filename().native()) == media::MediaKind::Video)
        m_picture.pixels = readFrame(frame);
    else
        m_picture = media::ImageDecoder(nullptr, bands).decode({&file, 1}).front();
    if (m_picture.error) throw InputError(*m_picture.error);
    m_frame = frame;
    m_bands = bands;
    return m_picture;
}

void PictureReader::rest() {
    m_picture = {};
    m_video.reset();
}

std::shared_ptr<const Pixels> PictureReader::readFrame(int64_t frame) {
    // Going on for a few frames is cheaper than starting again at a key frame.
    constexpr int64_t longestSkip = 32;
    // A reader that throws is of no more use.
    std::unique_ptr<media::VideoReader> video = std::move(m_video);
    if (!video || frame <= m_frame || frame > m_frame + longestSkip) {
        if (frame > 0 && !m_index) m_index = std::make_shared<media::VideoIndex>(m_file);
        video = std::make_unique<media::VideoReader>(
            m_file, media::VideoReadOptions{.range = {.first = frame}, .index = m_index});
    }
    std::optional<media::VideoFrame> found = video->next();
    while (found && found->index < frame) found = video->next();
    if (!found || found->index != frame)
        throw InputError(Cause::Undecodable, m_file.string() + " has no frame " + std::to_string(frame) +
                                                 ". It may have been changed or replaced.");
    m_video = std::move(video);
    return found->pixels;
}

}  // namespace framemill::plan

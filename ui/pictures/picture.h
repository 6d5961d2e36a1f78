#pragma once

// Images and video frames as the engine sees them, for the screen. All of this decodes, so it is not for the
// window's thread. It throws InputError and Stopped.

#include <QImage>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <stop_token>

#include "engine/media/bands.h"
#include "engine/media/stretch.h"

namespace framemill::inline vision {
class Pixels;
}

namespace framemill::media {
class VideoIndex;
class VideoReader;
}  // namespace framemill::media

namespace framemill::ui {

/// Cheap to copy.
struct Picture {
    /// Upright, and no larger than was asked for.
    QImage image;
    /// The true size, to which all coordinates refer.
    QSize size;
    /// At the true size, for zooming in. They may take much memory: reset this to keep only `image`.
    std::shared_ptr<const Pixels> pixels;
    /// How the file's values came into 8 bits, unless they were taken as they are.
    std::optional<media::Stretch> stretch;

    bool isNull() const { return image.isNull(); }
};

/// Enough for a view to start from. It fetches finer detail by itself.
constexpr int viewedSide = 2048;

/// An image, or a video's first frame. A huge TIFF is never held whole.
Picture loadPicture(const std::filesystem::path& file, int longestSide = viewedSide,
                    const std::stop_token& stop = {}, const media::Bands& bands = {});

/// A region of the pixels, shrunk to `size`.
QImage renderRegion(const Pixels& pixels, const QRect& region, const QSize& size,
                    const std::stop_token& stop = {});

/// The frames of one video, in any order, and fastest going forward. Thread-safe. Making one reads nothing.
class VideoPictures {
public:
    explicit VideoPictures(std::filesystem::path file);
    ~VideoPictures();

    /// `frameNumber` is a row's `frame_number`: from 0, in the source.
    Picture load(int64_t frameNumber, int longestSide = viewedSide, const std::stop_token& stop = {});

private:
    void seek(int64_t frameNumber, const std::stop_token& stop);

    std::filesystem::path m_file;
    std::mutex m_mutex;
    std::shared_ptr<const media::VideoIndex> m_index;
    std::unique_ptr<media::VideoReader> m_reader;
    /// The reader outlives the calls, so it cannot have their tokens.
    std::stop_source m_readerStop;
    int64_t m_nextFrame = 0;
};

}  // namespace framemill::ui

#pragma once

// Images and video frames as the engine sees them, for the screen. All of this waits for a decoder's process,
// so it is not for the window's thread. It throws InputError and Stopped.

#include <QImage>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <stop_token>

#include "engine/media/bands.h"
#include "engine/media/stretch.h"

namespace framemill::inline vision {
class Pixels;
}

namespace framemill::ui {

/// Cheap to copy.
struct Picture {
    /// Upright, and no larger than was asked for.
    QImage image;
    /// The true size, to which all coordinates refer.
    QSize size;
    /// At the true size, for zooming in. They stay in the decoder's process.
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

/// `frameNumber` is a row's `frame_number`: from 0, in the source. Fastest going forward.
Picture loadFrame(const std::filesystem::path& file, int64_t frameNumber, int longestSide = viewedSide,
                  const std::stop_token& stop = {});

/// A region of the pixels, shrunk to `size`.
QImage renderRegion(const Pixels& pixels, const QRect& region, const QSize& size,
                    const std::stop_token& stop = {});

}  // namespace framemill::ui

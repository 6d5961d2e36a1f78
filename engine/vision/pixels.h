#pragma once

#include <functional>
#include <memory>

#include "engine/vision/geometry.h"

namespace cv {
class Mat;
}

namespace framemill::inline vision {

/// Immutable 8-bit pixels, BGR or grey, wherever they live: on the host, on the GPU, in a file, or not
/// drawn yet. Thread-safe.
class Pixels {
public:
    Pixels(Size size, int channels) : m_size(size), m_channels(channels) {}
    Pixels(const Pixels&) = delete;
    Pixels& operator=(const Pixels&) = delete;
    virtual ~Pixels() = default;

    Size size() const { return m_size; }
    int channels() const { return m_channels; }

    /// `region` in host memory. The matrix may share storage with other readers.
    virtual cv::Mat read(const Rect& region) const = 0;
    /// The same in a matrix of the caller's own, to draw on.
    virtual cv::Mat copy(const Rect& region) const;
    /// `region` scaled to `size` by area averaging (OpenCV's INTER_AREA), in the same kind of memory.
    virtual std::shared_ptr<const Pixels> resized(const Rect& region, Size size) const;

private:
    Size m_size;
    int m_channels;
};

/// Shares `matrix`, which nobody may write to afterwards.
std::shared_ptr<const Pixels> hostPixels(cv::Mat matrix);

/// Black BGR pixels that take no memory until somebody insists on seeing them.
std::shared_ptr<const Pixels> blankPixels(Size size);

/// Pixels that `produce` makes when they are first read, so that a picture nobody looks at costs nothing.
std::shared_ptr<const Pixels> deferredPixels(Size size, int channels, std::function<cv::Mat()> produce);

}  // namespace framemill::inline vision

#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "engine/vision/geometry.h"

namespace cv {
class Mat;
}

namespace framemill::inline vision {

/// An immutable bitmap that covers only its object: one bit a pixel within bounds(), which are in the
/// coordinates of its detection's image. Everything outside them is clear. Copying and moving are free.
class Mask {
public:
    Mask() = default;
    /// `words` holds bounds.height rows of wordsPerRow(bounds.width) words. Column c of a row is bit
    /// c % 32 of word c / 32; bits past the width must be clear.
    Mask(const Rect& bounds, std::vector<uint32_t> words);
    /// From the non-zero bytes of an 8-bit matrix whose top left pixel lies at `origin`.
    static Mask fromMatrix(const cv::Mat& matrix, Point origin);

    static int wordsPerRow(int width) { return (width + 31) / 32; }

    const Rect& bounds() const { return m_bounds; }
    /// `y` is an image row within bounds(); bit 0 is column bounds().x.
    std::span<const uint32_t> row(int y) const {
        const size_t length = wordsPerRow(m_bounds.width);
        return {m_words->data() + size_t(y - m_bounds.y) * length, length};
    }
    bool contains(Point pixel) const;
    /// The number of pixels set.
    int64_t area() const;
    /// The smallest rectangle around the pixels set; empty if there are none.
    Rect tightBounds() const;

    /// 255 for set and 0 for clear over `region` of the image, which may reach outside bounds().
    cv::Mat toMatrix(const Rect& region) const;

    Mask translated(Point by) const;
    Mask clipped(const Rect& region) const;
    Mask united(const Mask& other) const;
    Mask intersected(const Mask& other) const;

private:
    Rect m_bounds;
    std::shared_ptr<const std::vector<uint32_t>> m_words;
};

}  // namespace framemill::inline vision

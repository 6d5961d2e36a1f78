#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "engine/vision/mask.h"

namespace framemill::inline vision {

/// A strip of a mask that is one word wide, at any offset from the mask's own words. Masks are tall and few
/// words wide, so loops go strip by strip, and work out only once which words make up each.
class MaskColumn {
public:
    /// Bit 0 is the image's column `x`. It shows only `region`, which lies within the mask's bounds and must
    /// share pixels with the strip. The mask must outlive it.
    MaskColumn(const Mask& mask, const Rect& region, int x)
        : m_top(mask.row(region.y).data()),
          m_rowWords(Mask::wordsPerRow(mask.bounds().width)),
          m_low(std::max((x - mask.bounds().x) >> 5, 0)),
          m_high(std::min(((x - mask.bounds().x) >> 5) + 1, m_rowWords - 1)),
          m_shift((x - mask.bounds().x) & 31),
          m_shown(bitsBelow(region.right() - x) & ~bitsBelow(region.x - x)) {}

    /// Rows count from the region's top.
    uint32_t operator[](int row) const {
        const uint32_t* words = m_top + ptrdiff_t{row} * m_rowWords;
        return uint32_t((words[m_low] | uint64_t{words[m_high]} << 32) >> m_shift) & m_shown;
    }

private:
    static uint32_t bitsBelow(int count) { return uint32_t((uint64_t{1} << std::clamp(count, 0, 32)) - 1); }

    const uint32_t* m_top;
    int m_rowWords;
    int m_low;
    int m_high;
    int m_shift;
    uint32_t m_shown;
};

}  // namespace framemill::inline vision

#include "engine/vision/mask_overlap.h"

#include <bit>

#include "engine/vision/mask_column.h"

namespace framemill::inline vision {

int64_t areaWithin(const Mask& mask, const Rect& region) {
    const Rect part = region.intersected(mask.bounds());
    if (part == mask.bounds()) return mask.area();
    int64_t count = 0;
    for (int x = part.x; x < part.right(); x += 32) {
        const MaskColumn column(mask, part, x);
        for (int row = 0; row < part.height; ++row) count += std::popcount(column[row]);
    }
    return count;
}

int64_t sharedArea(const Mask& first, const Mask& second, const Rect& region) {
    const Rect part = region.intersected(first.bounds()).intersected(second.bounds());
    int64_t count = 0;
    for (int x = part.x; x < part.right(); x += 32) {
        const MaskColumn one(first, part, x), other(second, part, x);
        for (int row = 0; row < part.height; ++row) count += std::popcount(one[row] & other[row]);
    }
    return count;
}

}  // namespace framemill::inline vision

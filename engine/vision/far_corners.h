#pragma once

#include "engine/vision/geometry.h"

namespace framemill::inline vision {

/// `polygon` without what lies far above any image. cv::fillPoly() visits every row from the topmost corner
/// down, in the image or not, which takes seconds for a corner that a wrong scale has thrown out.
inline Polygon cutOffFarAbove(const Polygon& polygon) {
    constexpr int top = -(1 << 16);
    Polygon kept;
    for (size_t i = 0; i < polygon.size(); ++i) {
        const Point from = polygon[i], to = polygon[(i + 1) % polygon.size()];
        if (from.y >= top) kept.push_back(from);
        if ((from.y < top) == (to.y < top)) continue;
        const double share = (double(top) - from.y) / (double(to.y) - from.y);
        kept.push_back({roundToInt(from.x + share * (double(to.x) - from.x)), top});
    }
    return kept;
}

}  // namespace framemill::inline vision

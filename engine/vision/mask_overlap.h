#pragma once

#include <cstdint>

#include "engine/vision/geometry.h"
#include "engine/vision/mask.h"

// Counts of pixels, without making a mask of them.

namespace framemill::inline vision {

int64_t areaWithin(const Mask& mask, const Rect& region);

/// The pixels within `region` that are set in both.
int64_t sharedArea(const Mask& first, const Mask& second, const Rect& region);

}  // namespace framemill::inline vision

#pragma once

#include "engine/vision/geometry.h"

namespace framemill {

/// The pixels that Roboflow's `image[y1:y2, x1:x2]` takes for `wanted`: cut at the right and bottom edges,
/// while a negative corner counts from the far edge, which normally leaves nothing.
Rect cropAsPython(const Rect& wanted, Size image);

}  // namespace framemill

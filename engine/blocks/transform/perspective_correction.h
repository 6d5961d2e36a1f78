#pragma once

#include "engine/blocks/transform/rotation.h"
#include "engine/blocks/video/polygons.h"

namespace framemill::blocks {

/// What Perspective Correction does to a picture, if its view does not grow. Throws StepError.
Warp straighteningOf(const Polygons<PointF>& polygons, Size size);

}  // namespace framemill::blocks

#pragma once

#include "engine/vision/geometry.h"

namespace framemill::blocks {

/// The pixels that Roboflow's `image[y1:y2, x1:x2]` takes for `wanted`: cut at the right and bottom edges,
/// while a negative corner counts from the far edge, which normally leaves nothing.
Rect cropAsPython(const Rect& wanted, Size image);

/// What the two static crops take of an image. It may be empty.
Rect absoluteCrop(Size image, Point center, Size size);
/// The centre and the sides are shares of the image's.
Rect relativeCrop(Size image, PointF center, double width, double height);

}  // namespace framemill::blocks

#pragma once

#include <string>
#include <vector>

#include "engine/vision/geometry.h"
#include "engine/vision/mask.h"

// A mask's other forms: polygons through the centres of its border pixels, and run lengths.

namespace framemill::inline vision {

enum class Outlines { OuterOnly, WithHoles };

/// In OpenCV's order and form (RETR_EXTERNAL or RETR_TREE, CHAIN_APPROX_SIMPLE), in image coordinates.
std::vector<Polygon> traceOutlines(const Mask& mask, Outlines which);

/// The outline with the most points, the first on ties. Empty for a clear mask.
Polygon longestOutline(const Mask& mask, Outlines which);

/// The outline that encloses the largest area, the first on ties. Empty for a clear mask.
Polygon largestOutline(const Mask& mask);

/// The pixels inside and on `polygon`, cut to an image of `imageSize`.
Mask fillPolygon(const Polygon& polygon, Size imageSize);

/// COCO's compressed run lengths, column by column over an image of `imageSize`.
std::string encodeRunLengths(const Mask& mask, Size imageSize);

}  // namespace framemill::inline vision

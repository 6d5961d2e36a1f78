#pragma once

// A mask as polygons with holes. As in mask_outline.h, they run through the centres of its border pixels.

#include <vector>

#include "engine/vision/geometry.h"
#include "engine/vision/mask.h"

namespace framemill::inline vision {

/// The outline of a piece, and then those of its holes, which run the other way round.
using Rings = std::vector<Polygon>;

/// An island in a hole is a piece of its own. The piece with the largest outline comes first.
std::vector<Rings> traceRings(const Mask& mask);

/// One outline, which goes in to each hole and back the same way, for formats that know no holes.
Polygon bridged(const Rings& rings);

}  // namespace framemill::inline vision

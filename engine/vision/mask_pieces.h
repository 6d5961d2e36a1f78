#pragma once

#include <vector>

#include "engine/vision/geometry.h"
#include "engine/vision/mask.h"

namespace framemill::inline vision {

/// Pixels of a mask that touch one another, also at a corner, with all that they surround.
struct MaskPiece {
    /// In image coordinates.
    Polygon outline;
    /// The pixels inside and on the outline, in tight bounds.
    Mask filled;
};

/// What OpenCV's findContours (RETR_EXTERNAL, CHAIN_APPROX_SIMPLE) and then fillPoly give, in the same order.
/// Segmentation does this for every object, so it works on the bits themselves, many times faster.
std::vector<MaskPiece> piecesOf(const Mask& mask);

}  // namespace framemill::inline vision

#pragma once

#include <vector>

#include "engine/vision/detections.h"

namespace framemill::blocks {

/// What a model found in one part of a picture, in the picture's coordinates.
struct SliceFindings {
    Rect slice;
    /// It is the whole picture, or a coarse slice of a huge one, and so was reduced for the model.
    bool isOverview = false;
    Detections rows;
};

/// Each object once. The pieces of an object are joined across the seams; the overview settles those that
/// stay incomplete and adds large objects that the slices missed, but changes nothing that a slice saw whole.
/// The cost follows the number of detections that touch.
Detections stitchSlices(std::vector<SliceFindings> findings, Size picture, double leastAgreement);

}  // namespace framemill::blocks

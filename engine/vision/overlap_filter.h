#pragma once

#include "engine/vision/detections.h"

// The two ways in which Roboflow removes the duplicates that overlapping slices make. Both work within a
// class id, on the masks if all rows have one and otherwise on the boxes, and take the later row first where
// confidences tie. Their cost follows the number of rows that really touch, not its square.

namespace framemill::inline vision {

/// Non-maximum suppression: a row goes if its IoU with a more confident survivor exceeds `threshold`.
/// The survivors keep their order.
Detections suppressOverlaps(Detections rows, double threshold);

/// Non-maximum merging: the most confident row absorbs those whose IoU with it reaches `threshold`.
/// The result is ordered by class id, then by confidence.
Detections mergeOverlaps(const Detections& rows, double threshold);

/// Ours, for a model that gives one object two names: of rows that have nearly the same box, and the same
/// mask or oriented box if they have those, the most confident stays. The survivors keep their order.
Detections withoutDoubles(Detections rows);

}  // namespace framemill::inline vision

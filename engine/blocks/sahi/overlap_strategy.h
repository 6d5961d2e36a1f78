#pragma once

#include "engine/vision/overlap_filter.h"

namespace framemill::blocks {

/// The choices of a stitch's `overlap_filtering_strategy`, in their order. Only ours has the last.
enum class OverlapStrategy { None, Suppress, Merge, Seams };

/// As Roboflow's stitch does, which knows no seams.
inline Detections filterOverlaps(Detections rows, OverlapStrategy strategy, double threshold) {
    if (strategy == OverlapStrategy::Suppress) return suppressOverlaps(std::move(rows), threshold);
    if (strategy == OverlapStrategy::Merge) return mergeOverlaps(rows, threshold);
    return rows;
}

}  // namespace framemill::blocks

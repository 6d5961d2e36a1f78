#pragma once

#include <vector>

#include "engine/vision/geometry.h"

namespace framemill::inline vision {

/// What becomes of the last slice of a row or column.
enum class EdgeSlices {
    /// It is cut at the image's edge, down to one pixel (image_slicer v1).
    Cut,
    /// It moves back to end at the edge, so that all slices have one size (v2).
    Shifted,
};

struct SliceSpec {
    int width = 640;
    int height = 640;
    /// The share of a slice that its neighbour repeats: at least 0, below 1.
    double overlapX = 0.2;
    double overlapY = 0.2;
    EdgeSlices edges = EdgeSlices::Shifted;
};

/// The number of slices across and down.
Size sliceCounts(Size image, const SliceSpec& spec);

/// The slices, row by row.
std::vector<Rect> sliceGrid(Size image, const SliceSpec& spec);

/// The views in which a model can see objects that are too large for the slices: the whole image, or coarse
/// slices of a huge one. None if one slice covers it.
std::vector<Rect> overviewGrid(Size image, SliceSpec spec);

}  // namespace framemill::inline vision

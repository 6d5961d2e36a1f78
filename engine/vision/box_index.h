#pragma once

#include <vector>

#include "engine/vision/geometry.h"

namespace framemill::inline vision {

/// Finds the boxes near a box, through a grid of cells about the size of a typical one.
class BoxIndex {
public:
    explicit BoxIndex(std::vector<Box> boxes);

    /// The indices, ascending, of the boxes that share some area with `query`.
    std::vector<int> overlapping(const Box& query) const;

private:
    Rect cellsUnder(const Box& box) const;

    std::vector<Box> m_boxes;
    Box m_extent;
    Size m_grid{1, 1};
    std::vector<std::vector<int>> m_cells;
};

}  // namespace framemill::inline vision

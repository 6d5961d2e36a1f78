#pragma once

// Lays a directed graph out in rows, from top to bottom. Lengths are in any one unit.

#include <utility>
#include <vector>

namespace framemill::inline workflow {

struct GraphLayout {
    struct Position {
        int row = 0;
        /// Of the middle.
        double x = 0;
    };

    std::vector<Position> nodes;
    /// For each edge, where it crosses the rows between its ends, clear of all nodes. Edges from one node
    /// share their way.
    std::vector<std::vector<Position>> crossings;
};

/// An edge is the indices of two nodes. It leads downwards, unless it closes a cycle. Within a row, nodes are
/// at least `gap` apart, and those that would make it wider than `rowWidth` move down, the later ones first.
GraphLayout layOutGraph(const std::vector<double>& widths, const std::vector<std::pair<int, int>>& edges,
                        double gap, double rowWidth);

}  // namespace framemill::inline workflow

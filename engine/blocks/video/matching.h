#pragma once

// Pairs the boxes of two lists. Only boxes that touch enter the assignment, which keeps crowds cheap.

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "engine/vision/geometry.h"

namespace framemill::blocks {

/// Positions in two lists, and what pairing them is worth.
struct Pairing {
    int first = 0;
    int second = 0;
    double worth = 0;
};

/// `boxOf` may be a pointer to a member.
template <class Range, class BoxOf>
std::vector<Box> boxesOf(const Range& range, BoxOf boxOf) {
    std::vector<Box> boxes(range.size());
    std::ranges::transform(range, boxes.begin(), boxOf);
    return boxes;
}

/// Their IoU; quick for boxes that are apart.
inline double overlapOf(const Box& a, const Box& b) {
    // Without short circuits, whose branches a processor cannot predict.
    const bool touches = (int(a.x1 < b.x2) & int(b.x1 < a.x2) & int(a.y1 < b.y2) & int(b.y1 < a.y2)) != 0;
    return touches ? intersectionOverUnion(a, b) : 0;
}

/// Every pair of boxes that share some area, with their IoU as its worth, in order of `first`.
/// With `includeApart` the other pairs come too, worth 0.
std::vector<Pairing> overlappingPairs(std::span<const Box> first, std::span<const Box> second,
                                      bool includeApart = false);

/// The candidates with the greatest total worth that use no position twice. Both lists are in order of
/// `first`. Of equally good choices, earlier positions pair with earlier ones.
std::vector<Pairing> bestPairing(std::span<const Pairing> candidates);

/// Pairs every position of the shorter list, for the greatest total worth, in order of `first`. Time grows
/// with the number of pairs, but memory only with the lists.
std::vector<Pairing> bestFullPairing(const std::function<double(int first, int second)>& worthOf, int firsts,
                                     int seconds);

}  // namespace framemill::blocks

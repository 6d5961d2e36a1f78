#pragma once

// What merging the objects of drone photos and of maps have in common. Private to this folder.

#include <cmath>
#include <optional>
#include <vector>

#include "engine/vision/geometry.h"

namespace framemill::results::objects {

/// Pictures that are further apart in time are of another survey.
constexpr double longestSurveySeconds = 6 * 3600;

/// A view of the next picture, and a known one of what may be the same thing.
struct Pairing {
    size_t seen = 0;
    size_t known = 0;
    /// In metres, from the first to the second after its shift.
    PointF offset;
    /// How far the two may be apart once the picture's own error is taken out.
    double tolerance = 0;
    bool isSameClass = false;

    double distanceAfter(PointF shift) const { return std::hypot(offset.x - shift.x, offset.y - shift.y); }
};

/// Most of a picture's error moves all that it shows alike, and may exceed the distance between two
/// neighbours. This is the smallest shift that brings nearly as many detections to a partner as any does.
/// Nothing unless half of the detections that have a pairing agree on it, since a few do so by chance.
/// `pairings` are in the order of `seen`.
std::optional<PointF> commonShift(const std::vector<Pairing>& pairings);

/// Whether two detections, whose sizes are their sides' geometric means, may be of one thing.
bool haveLikeSizes(double first, double second, bool isSameClass);

}  // namespace framemill::results::objects

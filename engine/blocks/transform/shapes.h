#pragma once

// Geometry that the blocks which reshape or measure masks have in common.

#include <array>

#include "engine/vision/detections.h"

namespace framemill::blocks {

/// A rectangle turned clockwise by `angle`, from 0 to 90 degrees.
struct TurnedRectangle {
    double width = 0;
    double height = 0;
    double angle = 0;
    std::array<PointF, 4> corners;
};

/// The rectangle of least area around `points`, of which there must be some, as OpenCV 4.5 to 4.12 describe
/// it.
TurnedRectangle smallestRectangle(const std::vector<PointF>& points);

/// The outline of the row's mask that has the most points. Throws StepError unless it has at least three.
Polygon mainOutline(const Detection& row);

/// From the least to the greatest coordinates of a polygon that is not empty.
Box boundsOf(const Polygon& polygon);

std::vector<PointF> toPointsF(const Polygon& polygon);

/// Clockwise from the top left.
std::vector<PointF> cornersOf(const Box& box);

/// The size of the image that a row with a mask lies on.
Size canvasOf(const Detection& row);

}  // namespace framemill::blocks

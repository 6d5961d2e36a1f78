#pragma once

#include <array>
#include <string>

#include "engine/vision/geometry.h"

namespace framemill::inline vision {

/// Takes positions in one picture to another, or says why nothing does. Positions count from a picture's
/// corner, so the centre of its first pixel is (0.5, 0.5).
struct Transform {
    /// Projective, row by row. It means nothing if there is an obstacle.
    std::array<double, 9> matrix{1, 0, 0, 0, 1, 0, 0, 0, 1};
    /// Why there is no such transform: the end of a sentence, and perhaps a remedy. Empty if there is one.
    std::string obstacle;
    /// It depends on what the picture shows, and so is another for the next one.
    bool varies = false;

    static Transform shift(Point by);
    static Transform stretch(Size from, Size to);
    static Transform mirror(Size size, bool swapsLeftAndRight, bool swapsTopAndBottom);
    /// From a matrix that counts from the centre of the first pixel, as OpenCV's do.
    static Transform ofPixelCenters(const std::array<double, 9>& matrix);
    static Transform unknown(std::string obstacle);
    /// For what release 0.1.0 kept of a video's earlier frames. Its job.json describes their positions.
    static Transform unrecorded();

    bool isKnown() const { return obstacle.empty(); }
    bool isUnrecorded() const;

    /// First this one, and then `next`.
    Transform then(const Transform& next) const;
    Transform inverse() const;

    PointF map(PointF point) const;
    /// The upright box around the four corners.
    Box map(const Box& box) const;

    bool keepsBoxesUpright() const;
    /// Whether it swaps the sides of a line.
    bool isMirrored(PointF at) const;
    /// Whether the two are the same but for rounding, or have the same obstacle.
    bool matches(const Transform& other) const;
    /// Whether both are known, and take each corner of `box` to within `pixels` of one place.
    bool agreesWith(const Transform& other, const Box& box, double pixels) const;
};

}  // namespace framemill::inline vision

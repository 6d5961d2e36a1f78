#pragma once

#include <array>
#include <optional>

#include "engine/vision/image.h"

namespace framemill::blocks {

/// How a picture becomes another of `size`: a 3 x 3 matrix, row by row, that moves the centres of pixels.
struct Warp {
    std::array<double, 9> matrix{};
    Size size;
};

/// Throws StepError unless an image of `size` has pixels, and few enough to be made.
void requireFeasible(Size size);

/// A side that is not given keeps the proportions.
Size resizedSize(Size from, std::optional<int> width, std::optional<int> height);

/// Counter-clockwise, onto a black canvas that holds the whole picture. Throws as requireFeasible() does.
Image rotated(const Image& image, double degrees);
Warp rotationOf(Size size, double degrees);

}  // namespace framemill::blocks

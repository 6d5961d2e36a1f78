#pragma once

#include "engine/vision/image.h"

namespace framemill {

/// Throws StepError unless an image of `size` has pixels, and few enough to be made.
void requireFeasible(Size size);

/// Counter-clockwise, onto a black canvas that holds the whole picture. Throws as requireFeasible() does.
Image rotated(const Image& image, double degrees);

}  // namespace framemill

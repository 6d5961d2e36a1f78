#pragma once

#include "engine/models/compiler/plan.h"

namespace framemill::network {

// The passes over a Plan, in the order in which they run. Until placeBuffers, each element of a
// buffer is written once, so an operation may be moved later without harm.

/// Removes the operations whose results nothing reads.
void removeDeadOperations(Plan& plan);

/// Moves scaling, bias, a residual, an activation and a change of layout into the convolution
/// that they follow, and scaling into a matrix product.
void fuseIntoProducers(Plan& plan);

/// Has tensors made where they would be copied to, which turns Concat into addresses.
void removeCopies(Plan& plan);

/// Makes one operation of two matrix products with a softmax between them.
void fuseAttention(Plan& plan);

/// Lets a convolution over few channels take several neighbouring pixels as one wide pixel, which
/// moves memory in larger pieces. The image's own pixels are too narrow to be read otherwise.
void widenPixels(Plan& plan);

/// Lets a convolution with an odd number of channels fill its output's padding too, so that it stores
/// whole groups.
void roundUpChannels(Plan& plan);

/// Gives each buffer its offset. Activations that are never alive together share memory.
void placeBuffers(Plan& plan);

}  // namespace framemill::network

#pragma once

#include <vector>

#include "engine/blocks/sahi/pieces.h"

namespace framemill::blocks {

/// Joins the pieces that agree by at least `leastAgreement` (0 to 1) inside the band that their slices share.
/// The best matches go first, and an object takes at most one piece from each slice, so neighbours that a
/// slice told apart stay apart. The objects are in the order of their first pieces.
std::vector<Assembly> joinAcrossSeams(const std::vector<Piece>& pieces, double leastAgreement);

}  // namespace framemill::blocks

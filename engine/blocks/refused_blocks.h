#pragma once

#include "engine/workflow/registry.h"

namespace framemill::blocks {

/// Tells `registry` of Roboflow's blocks that Framemill does not run, each with its reason.
void addRefusedBlocks(BlockRegistry& registry);

}  // namespace framemill::blocks

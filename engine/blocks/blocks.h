#pragma once

#include "engine/workflow/registry.h"

namespace framemill::blocks {

/// Every block that Framemill runs, and those that it knows and refuses.
const BlockRegistry& builtInBlocks();

}  // namespace framemill::blocks

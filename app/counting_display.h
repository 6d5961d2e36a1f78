#pragma once

#include "engine/results/objects/setup.h"

namespace framemill::app {

/// A line for each setting, with points as `framemill counting` takes them.
void printCountingSetup(const results::objects::Setup& setup);

}  // namespace framemill::app

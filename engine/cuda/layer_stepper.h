#pragma once

#include "engine/models/compiler/layer_check.h"

namespace framemill::network {

/// By the kernels that a job uses, on the current device. `plan` must outlive it. Throws OutOfMemory.
LayerStepper stepThroughKernels(const Plan& plan);

}  // namespace framemill::network

#pragma once

#include <functional>
#include <memory>
#include <string>

#include "engine/models/networks/network.h"

namespace framemill::models {

class CpuPool;

/// Wraps a network on the GPU, so that an item which overflows FP16 there runs again on the CPU in FP32, and
/// `note` hears of it. That network is loaded when it is first needed. `pool` must outlive the result.
std::unique_ptr<Network> withCpuStandby(std::unique_ptr<Network> onGpu, CpuPool& pool,
                                        std::function<void(const std::string&)> note);

}  // namespace framemill::models

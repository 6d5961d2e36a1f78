#pragma once

#include <functional>
#include <memory>

#include "engine/models/networks/network.h"

namespace framemill::cuda {

/// Implements Gpu::loadNetwork.
std::unique_ptr<models::Network> loadCudaNetwork(const models::NetworkSpec& spec,
                                                 std::function<int()> maxBatch);

}  // namespace framemill::cuda

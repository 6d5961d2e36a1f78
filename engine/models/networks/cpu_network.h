#pragma once

#include <memory>

#include "engine/models/networks/network.h"

namespace framemill::models {

class CpuPool;

/// Loads a network into ONNX Runtime. Each item runs, and is read, on a single thread of `pool`, so its
/// result does not depend on the number of threads. `pool` must outlive it. Throws UnsupportedModel and
/// OutOfMemory.
std::unique_ptr<Network> loadCpuNetwork(const NetworkSpec& spec, CpuPool& pool);

}  // namespace framemill::models

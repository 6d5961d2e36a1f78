#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>

#include "engine/base/errors.h"
#include "engine/media/media_hardware.h"

namespace framemill::network {
struct Plan;
}

namespace framemill::models {

class Network;
struct NetworkSpec;

struct GpuMemory {
    size_t free = 0;
    size_t total = 0;
};

/// One GPU. All CUDA code lives behind this interface, in a module that is loaded on demand, so that the
/// program starts quickly and runs without a driver. Thread-safe.
class Gpu : public media::MediaHardware {
public:
    /// Batches that one network has on the GPU at once: one computes while the others are filled and read.
    static constexpr int concurrentBatches = 3;

    virtual std::string name() const = 0;
    /// In bytes. What this process holds in reserve counts as free.
    virtual GpuMemory memory() const = 0;

    /// Compiles a network. `maxBatch` gives the most items in a batch, and is asked anew for each, from any
    /// thread. Throws UnsupportedModel with the reason if it has to run on the CPU instead, and OutOfMemory.
    virtual std::unique_ptr<Network> loadNetwork(const NetworkSpec& spec, std::function<int()> maxBatch) = 0;
    /// A network::LayerStepper that uses the kernels. `plan` must outlive it. Throws OutOfMemory.
    virtual std::function<void(size_t, std::byte*)> stepThrough(const network::Plan& plan) = 0;
};

/// Why this machine has no usable GPU. Unlike after other refusals, the work may go to the CPU.
class NoGpu : public Refusal {
public:
    using Refusal::Refusal;
};

/// The first visible GPU, which lives until the process ends. Throws NoGpu, or a plain Refusal for a wrong
/// FRAMEMILL_GPU_PATHS.
Gpu& openGpu();

}  // namespace framemill::models

/// The module's only entry point; use openGpu().
extern "C" framemill::models::Gpu* framemillCreateGpu();

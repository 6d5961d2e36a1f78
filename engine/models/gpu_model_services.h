#pragma once

#include <functional>
#include <string>

#include "engine/models/model.h"

namespace framemill::models {

/// What a model on the GPU needs from its owner. All of it is called from any thread.
struct GpuModelServices {
    /// Batches that one model has on the GPU at once: one computes while the others are filled and read.
    static constexpr int concurrentBatches = 3;

    /// The most images in a batch, now.
    std::function<int()> maxBatch;
    /// The same network in FP32, for an image that overflows FP16. Loaded on the first call.
    std::function<const Model&()> cpuModel;
    std::function<void(const std::string&)> note;
};

}  // namespace framemill::models

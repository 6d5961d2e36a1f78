#pragma once

#include <filesystem>
#include <stop_token>
#include <string>

#include "engine/models/compiler/layer_check.h"
#include "engine/models/library/inspection.h"

namespace framemill::models {

class Gpu;

struct ModelCheckOptions {
    /// If null, the CPU rounds as a GPU would.
    Gpu* gpu = nullptr;
    SettingValues settings;
    /// If not empty, it gets input.npy and, from the GPU, output0.npy and so on.
    std::filesystem::path tensorFolder;
};

struct ModelCheck {
    std::vector<network::LayerComparison> layers;
    std::vector<network::LayerComparison> outputs;

    /// Null if no layer has one.
    const network::LayerComparison* firstFault() const;
    /// Whether the outputs have no fault, and are within a few hundredths of FP32's.
    bool passes() const;
};

/// Runs one picture through the network in the GPU's FP16 and in FP32, and compares each layer. It takes
/// about a second of one core for each two GFLOP. Throws Refusal for a model that the GPU cannot run or a
/// picture that cannot be read, OutOfMemory, GpuError and Stopped.
ModelCheck checkModel(const std::filesystem::path& network, const std::filesystem::path& picture,
                      const ModelCheckOptions& options, const std::stop_token& stop = {});

}  // namespace framemill::models

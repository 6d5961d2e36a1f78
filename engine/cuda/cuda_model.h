#pragma once

#include <memory>

#include "engine/inference/gpu_model_services.h"
#include "engine/inference/model_spec.h"

namespace framemill {

/// Implements Gpu::loadModel.
std::unique_ptr<Model> loadCudaModel(const ModelSpec& spec, const GpuModelServices& services);

}  // namespace framemill

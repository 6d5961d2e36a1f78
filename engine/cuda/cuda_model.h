#pragma once

#include <memory>

#include "engine/models/gpu_model_services.h"
#include "engine/models/model_spec.h"

namespace framemill::cuda {

/// Implements Gpu::loadModel.
std::unique_ptr<models::Model> loadCudaModel(const models::ModelSpec& spec,
                                             const models::GpuModelServices& services);

}  // namespace framemill::cuda

#pragma once

#include <memory>

#include "engine/models/model_spec.h"

namespace framemill::models {

class CpuPool;

/// Loads a model into ONNX Runtime. Each image runs on a single thread of `pool`, so its result does not
/// depend on the number of threads. Both arguments must outlive the model. Throws UnsupportedModel and
/// OutOfMemory.
std::unique_ptr<Model> loadCpuModel(const ModelSpec& spec, CpuPool& pool);

}  // namespace framemill::models

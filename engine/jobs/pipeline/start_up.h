#pragma once

#include <string>
#include <thread>

#include "engine/jobs/pipeline/resource_plan.h"
#include "engine/models/gpu.h"

namespace framemill::jobs {

/// Starts the GPU's decoder for a file of that name, if it has one that is slow to start. An error is left
/// for the first real picture, where it can be handled. `gpu` may be null.
[[nodiscard]] std::jthread warmUpDecoder(models::Gpu* gpu, const std::string& fileName);

/// Readies this process for runPipeline(): loads the models, halving `plan` until they fit. Meanwhile, and
/// perhaps for longer, the thread that it gives warms up the decoder. Throws as ModelStore::load() does.
[[nodiscard]] std::jthread startUp(PreparedJob& job, ResourcePlan& plan, const std::string& firstInput);

}  // namespace framemill::jobs

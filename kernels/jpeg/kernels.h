#pragma once

#include <span>

#include "kernels/jpeg/task.h"

namespace framemill::jpeg {

/// Decodes 1 to 65,535 tasks, of which `deviceTasks` is the GPU's copy, and writes for each whether it was
/// decoded. Enqueues only: no allocation, no wait.
void launchKernels(std::span<const Task> tasks, Task* deviceTasks, bool* isDecoded, cudaStream_t stream);

}  // namespace framemill::jpeg

#include "kernels/cuda_check.h"

#include <string>

#include "engine/base/errors.h"

namespace framemill {

void checkCuda(cudaError_t status, std::source_location where) {
    if (status == cudaSuccess) return;
    cudaGetLastError();  // or the next launch on this thread would report it again
    if (status == cudaErrorMemoryAllocation)
        throw OutOfMemory(
            "The GPU ran out of memory. Close other programs that use it, or use fewer workers.");
    const std::string file = where.file_name();
    throw GpuError(std::string("CUDA failed: ") + cudaGetErrorString(status) + " (" +
                   file.substr(file.rfind('/') + 1) + ":" + std::to_string(where.line()) + ").");
}

}  // namespace framemill

#pragma once

#include <source_location>

#include <cuda_runtime_api.h>

namespace framemill {

/// Throws OutOfMemory or GpuError unless `status` is success.
void checkCuda(cudaError_t status, std::source_location where = std::source_location::current());

/// The number of groups of `group` that hold `count`.
template <class Count, class Group>
__host__ __device__ constexpr Count ceilDiv(Count count, Group group) {
    return (count + Count(group) - 1) / Count(group);
}

}  // namespace framemill

#include <algorithm>
#include <cstdlib>
#include <string>

#include "engine/base/errors.h"
#include "kernels/cuda_check.h"
#include "kernels/device_probe.h"

namespace framemill {
namespace {

__global__ void probeKernel() {}

int deviceAttribute(cudaDeviceAttr attribute) {
    int device = 0;
    int value = 0;
    checkCuda(cudaGetDevice(&device));
    checkCuda(cudaDeviceGetAttribute(&value, attribute, device));
    return value;
}

bool runsTuringsCode() {
    cudaFuncAttributes attributes{};
    checkCuda(cudaFuncGetAttributes(&attributes, probeKernel));
    return attributes.ptxVersion < 80;
}

}  // namespace

bool hasKernelsForDevice() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, probeKernel) == cudaSuccess;
}

bool takesDesktopPaths() {
    const char* variable = std::getenv("FRAMEMILL_GPU_PATHS");
    const std::string paths = variable == nullptr ? "" : variable;
    if (!paths.empty() && paths != "desktop")
        throw Refusal("FRAMEMILL_GPU_PATHS is \"" + paths +
                      "\", which names no paths. Set it to \"desktop\", or unset it.");
    return !paths.empty();
}

SharedMemory sharedMemory() {
    constexpr SharedMemory turing{64 << 10, 0};
    constexpr int desktopBytes = 100 << 10;
    if (runsTuringsCode()) return turing;
    const int bytes = deviceAttribute(cudaDevAttrMaxSharedMemoryPerMultiprocessor);
    return {takesDesktopPaths() ? std::min(bytes, desktopBytes) : bytes,
            deviceAttribute(cudaDevAttrReservedSharedMemoryPerBlock)};
}

int multiprocessorCount() {
    return deviceAttribute(cudaDevAttrMultiProcessorCount);
}

}  // namespace framemill

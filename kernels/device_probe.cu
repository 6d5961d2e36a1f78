#include "kernels/device_probe.h"

namespace framemill {

static __global__ void probeKernel() {}

bool hasKernelsForDevice() {
    cudaFuncAttributes attributes{};
    return cudaFuncGetAttributes(&attributes, probeKernel) == cudaSuccess;
}

}  // namespace framemill

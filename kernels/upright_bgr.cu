#include "kernels/cuda_check.h"
#include "kernels/upright_bgr.h"

namespace framemill {
namespace {

__global__ void turnUprightKernel(YuvFrame source, Orientation orientation, BgrSurface target) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= target.width || y >= target.height) return;
    const Orientation::Position stored = orientation.stored(x, y, target.width, target.height);
    reinterpret_cast<Bgr*>(target.data + y * target.pitch)[x] = source.pixel(stored.x, stored.y);
}

}  // namespace

void turnUpright(const YuvFrame& source, Orientation orientation, const BgrSurface& target,
                 cudaStream_t stream) {
    if (target.width == 0 || target.height == 0) return;
    // Blocks are tall enough that a transposed read uses most of each cache line that it fetches.
    const dim3 threads(32, 16), blocks(ceilDiv(target.width, threads.x), ceilDiv(target.height, threads.y));
    turnUprightKernel<<<blocks, threads, 0, stream>>>(source, orientation, target);
    checkCuda(cudaGetLastError());
}

}  // namespace framemill

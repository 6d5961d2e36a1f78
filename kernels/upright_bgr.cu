#include "kernels/cuda_check.h"
#include "kernels/upright_bgr.h"

namespace framemill {
namespace {

__device__ Bgr& pixelOf(const BgrSurface& surface, int x, int y) {
    return reinterpret_cast<Bgr*>(surface.data + y * surface.pitch)[x];
}

__device__ Bgr pixelOf(const YuvFrame& frame, int x, int y) {
    return frame.pixel(x, y);
}

template <class Source>
__global__ void turnUprightKernel(Source source, Orientation orientation, BgrSurface target) {
    const int x = blockIdx.x * blockDim.x + threadIdx.x, y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= target.width || y >= target.height) return;
    const Orientation::Position stored = orientation.stored(x, y, target.width, target.height);
    pixelOf(target, x, y) = pixelOf(source, stored.x, stored.y);
}

template <class Source>
void launch(const Source& source, Orientation orientation, const BgrSurface& target, cudaStream_t stream) {
    if (target.width == 0 || target.height == 0) return;
    // Blocks are tall enough that a transposed read uses most of each cache line that it fetches.
    const dim3 threads(32, 16), blocks(ceilDiv(target.width, threads.x), ceilDiv(target.height, threads.y));
    turnUprightKernel<<<blocks, threads, 0, stream>>>(source, orientation, target);
    checkCuda(cudaGetLastError());
}

}  // namespace

void turnUpright(const BgrSurface& source, Orientation orientation, const BgrSurface& target,
                 cudaStream_t stream) {
    launch(source, orientation, target, stream);
}

void turnUpright(const YuvFrame& source, Orientation orientation, const BgrSurface& target,
                 cudaStream_t stream) {
    launch(source, orientation, target, stream);
}

}  // namespace framemill

#include "kernels/copy_output.h"
#include "kernels/cuda_check.h"

namespace framemill {

static __global__ void copyAsFloatsKernel(network::Tensor source, int count, float* target, int* notFinite) {
    const unsigned index = blockIdx.x * blockDim.x + threadIdx.x;
    if (index >= unsigned(count)) return;
    const int image = int(blockIdx.y);
    int offset = 0, rest = int(index);
#pragma unroll
    for (int axis = network::maxRank - 1; axis >= 0; --axis) {
        if (axis >= source.rank) continue;
        offset += rest % source.shape[axis] * source.strides[axis];
        rest /= source.shape[axis];
    }
    const float value = source.load(image, offset);
    target[int64_t{image} * count + index] = value;
    if (!isfinite(value)) notFinite[image] = 1;
}

void copyAsFloats(const network::Tensor& source, int images, float* target, int* notFinite,
                  cudaStream_t stream) {
    const int count = source.count();
    if (count == 0 || images == 0) return;
    constexpr unsigned threads = 256;
    const dim3 blocks(ceilDiv(unsigned(count), threads), unsigned(images));
    copyAsFloatsKernel<<<blocks, threads, 0, stream>>>(source, count, target, notFinite);
    checkCuda(cudaGetLastError());
}

}  // namespace framemill

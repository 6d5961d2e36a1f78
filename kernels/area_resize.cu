#include "kernels/area_resize.h"
#include "kernels/cuda_check.h"

namespace framemill {

static __global__ void resizeByAreaKernel(InputPicture picture, uint8_t* target, size_t targetPitch) {
    const int place = int(blockIdx.y * blockDim.x + threadIdx.x), y = int(blockIdx.x);
    if (place < picture.window.width * 3)
        target[y * targetPitch + place] = uint8_t(areaSample(picture, place / 3, y, place % 3));
}

void resizeByArea(const InputPicture& picture, uint8_t* target, size_t targetPitch, cudaStream_t stream) {
    if (picture.window.width == 0 || picture.window.height == 0) return;
    constexpr int threads = 256;
    const dim3 blocks(picture.window.height, ceilDiv(picture.window.width * 3, threads));
    resizeByAreaKernel<<<blocks, threads, 0, stream>>>(picture, target, targetPitch);
    checkCuda(cudaGetLastError());
}

}  // namespace framemill

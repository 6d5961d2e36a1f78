#include "kernels/cuda_check.h"
#include "kernels/network_input.h"

namespace framemill {
namespace {

constexpr int tileWidth = 128, tileHeight = 32, threadRows = 2;

/// Travels as a kernel's argument, which saves a copy that would queue behind the decoders' uploads.
struct PictureGroup {
    static constexpr int capacity = 64;

    struct Entry {
        InputPicture picture;
        double stepX, stepY;
    } entries[capacity];
    InputColors colors;
};

__device__ uint16_t floatToHalf(float value) {
    uint16_t bits;
    asm("cvt.rn.f16.f32 %0, %1;" : "=h"(bits) : "f"(value));
    return bits;
}

/// A thread goes down one column of a tile.
__global__ void fillKernel(const __grid_constant__ PictureGroup group, int width, int height,
                           ushort4* input) {
    static_assert(tileWidth * threadRows == 256);
    __shared__ uint16_t values[3][256];
    const InputColors& colors = group.colors;
    const int level = int(threadIdx.y * tileWidth + threadIdx.x);
    for (int channel = 0; channel < 3; ++channel)
        values[channel][level] = floatToHalf(colors.normalized(channel, level));
    __syncthreads();

    const int x = int(blockIdx.x * tileWidth + threadIdx.x);
    if (x >= width) return;
    const auto& [picture, stepX, stepY] = group.entries[blockIdx.z];
    const InputWindow& window = picture.window;
    const int column = x - window.left;
    const bool isResized = window.width != picture.width || window.height != picture.height;
    const LinearTaps across = linearTaps(column, stepX, picture.width, true);

#pragma unroll 4
    for (int step = 0; step < tileHeight; step += threadRows) {
        const int y = int(blockIdx.y * tileHeight + threadIdx.y) + step, row = y - window.top;
        if (y >= height) break;
        int levels[3] = {colors.padding, colors.padding, colors.padding};
        if (column >= 0 && column < window.width && row >= 0 && row < window.height) {
            if (isResized) {
                const LinearTaps down = linearTaps(row, stepY, picture.height, false);
                for (int c = 0; c < 3; ++c)
                    levels[c] = linearSample(picture, across, down, colors.bgrIndex(c));
            } else {
                const uint8_t* pixel = picture.pixels + row * picture.pitch + column * 3;
                for (int c = 0; c < 3; ++c) levels[c] = __ldg(pixel + colors.bgrIndex(c));
            }
        }
        input[(size_t(blockIdx.z) * height + y) * width + x] = {values[0][levels[0]], values[1][levels[1]],
                                                                values[2][levels[2]], 0};
    }
}

}  // namespace

void fillNetworkInput(std::span<const InputPicture> pictures, const InputColors& colors, int width,
                      int height, void* input, cudaStream_t stream) {
    for (size_t first = 0; first < pictures.size(); first += PictureGroup::capacity) {
        const auto count = unsigned(std::min<size_t>(PictureGroup::capacity, pictures.size() - first));
        PictureGroup group{.colors = colors};
        for (unsigned i = 0; i < count; ++i) {
            const InputPicture& picture = pictures[first + i];
            group.entries[i] = {picture, resizeStep(picture.width, picture.window.width),
                                resizeStep(picture.height, picture.window.height)};
        }
        const dim3 tiles(ceilDiv(width, tileWidth), ceilDiv(height, tileHeight), count);
        fillKernel<<<tiles, dim3(tileWidth, threadRows), 0, stream>>>(
            group, width, height, static_cast<ushort4*>(input) + first * width * height);
        checkCuda(cudaGetLastError());
    }
}

}  // namespace framemill

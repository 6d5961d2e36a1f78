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
    const PictureGroup::Entry entry = group.entries[blockIdx.z];
    const InputPicture& picture = entry.picture;
    const InputWindow& window = picture.window;
    // Padding reads the nearest pixel too and drops it: without a branch, the loads of many rows overlap.
    const int column = std::clamp(x - window.left, 0, window.width - 1);
    const auto fillColumn = [&](const auto& levelAt) {
#pragma unroll 8
        for (int step = 0; step < tileHeight; step += threadRows) {
            const int y = int(blockIdx.y * tileHeight + threadIdx.y) + step;
            const int row = std::clamp(y - window.top, 0, window.height - 1);
            const bool isCovered = column == x - window.left && row == y - window.top;
            uint16_t pixel[3];
            for (int c = 0; c < 3; ++c) {
                const int found = levelAt(row, colors.bgrIndex(c));
                pixel[c] = values[c][isCovered ? found : colors.padding];
            }
            if (y < height)
                input[(size_t(blockIdx.z) * height + y) * width + x] = {pixel[0], pixel[1], pixel[2], 0};
        }
    };
    if (window.width == picture.width && window.height == picture.height) {
        fillColumn([&](int row, int bgrIndex) {
            return __ldg(picture.pixels + row * picture.pitch + column * 3 + bgrIndex);
        });
    } else {
        const LinearTaps across = linearTaps(column, entry.stepX, picture.width, true);
        fillColumn([&](int row, int bgrIndex) {
            return linearSample(picture, across, linearTaps(row, entry.stepY, picture.height, false),
                                bgrIndex);
        });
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

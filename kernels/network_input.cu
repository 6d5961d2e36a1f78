#include "kernels/antialiased_resize.h"
#include "kernels/cuda_check.h"
#include "kernels/device_buffer.h"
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

/// The taps of a group's pictures, [picture, entry, place]. The places are the input's columns and then its
/// rows. A place's entries are its first source pixel, their number (0 in the padding), and their weights.
struct TapTable {
    int* data;
    int places;
    int entries;

    struct Place {
        int* data;
        int stride;

        __device__ int& first() const { return data[0]; }
        __device__ int& count() const { return data[stride]; }
        __device__ int& weight(int tap) const { return data[size_t(tap + 2) * stride]; }
    };

    __device__ Place at(int picture, int place) const {
        return {data + size_t(picture) * entries * places + place, places};
    }
};

/// Weights need double precision, which desktop cards have little of, so each is computed only once.
__global__ void tapsKernel(const __grid_constant__ PictureGroup group, int width, TapTable table) {
    const int index = int(blockIdx.x * blockDim.x + threadIdx.x);
    if (index >= table.places) return;
    const InputPicture& picture = group.entries[blockIdx.y].picture;
    const bool isColumn = index < width;
    const int position = isColumn ? index - picture.window.left : index - width - picture.window.top;
    const int length = isColumn ? picture.window.width : picture.window.height;
    const TapTable::Place place = table.at(int(blockIdx.y), index);
    place.first() = place.count() = 0;
    if (position < 0 || position >= length) return;
    const FilterTaps taps(group.colors.filter, position, isColumn ? picture.width : picture.height, length);
    place.first() = taps.first();
    place.count() = taps.count();
    for (int tap = 0; tap < taps.count(); ++tap) place.weight(tap) = taps.weight(tap);
}

/// A thread makes one pixel.
__global__ void filterKernel(const __grid_constant__ PictureGroup group, int width, int height,
                             TapTable table, ushort4* input) {
    const int x = int(blockIdx.x * blockDim.x + threadIdx.x), y = int(blockIdx.y * blockDim.y + threadIdx.y);
    if (x >= width || y >= height) return;
    const InputPicture& picture = group.entries[blockIdx.z].picture;
    const TapTable::Place across = table.at(int(blockIdx.z), x), down = table.at(int(blockIdx.z), width + y);
    const int columns = across.count(), rows = columns > 0 ? down.count() : 0;
    const uint8_t* levels = picture.pixels + down.first() * picture.pitch + across.first() * 3;
    int sums[3] = {};
    for (int row = 0; row < rows; ++row, levels += picture.pitch) {
        int rowSums[3] = {};
        for (int column = 0; column < columns; ++column) {
            const int weight = across.weight(column);
            for (int c = 0; c < 3; ++c) rowSums[c] += weight * __ldg(levels + column * 3 + c);
        }
        for (int c = 0; c < 3; ++c) sums[c] += down.weight(row) * FilterTaps::levelOf(rowSums[c]);
    }
    const InputColors& colors = group.colors;
    uint16_t pixel[3];
    for (int c = 0; c < 3; ++c) {
        const int level = FilterTaps::levelOf(colors.isRgb ? sums[2 - c] : sums[c]);
        pixel[c] = floatToHalf(colors.normalized(c, rows > 0 ? level : colors.padding));
    }
    input[(size_t(blockIdx.z) * height + y) * width + x] = {pixel[0], pixel[1], pixel[2], 0};
}

void fillFiltered(const PictureGroup& group, unsigned count, int width, int height, ushort4* input,
                  cudaStream_t stream) {
    int taps = 0;
    for (const PictureGroup::Entry& entry : std::span(group.entries, count)) {
        const InputPicture& picture = entry.picture;
        taps = std::max({taps, FilterTaps::mostTaps(group.colors.filter, picture.width, picture.window.width),
                         FilterTaps::mostTaps(group.colors.filter, picture.height, picture.window.height)});
    }
    const DeviceBuffer<int> memory(size_t(count) * (taps + 2) * (width + height), stream);
    const TapTable table{memory.data(), width + height, taps + 2};
    constexpr int blockWidth = 32, blockHeight = 8;
    tapsKernel<<<dim3(ceilDiv(table.places, blockWidth), count), blockWidth, 0, stream>>>(group, width,
                                                                                          table);
    const dim3 blocks(ceilDiv(width, blockWidth), ceilDiv(height, blockHeight), count);
    filterKernel<<<blocks, dim3(blockWidth, blockHeight), 0, stream>>>(group, width, height, table, input);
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
        ushort4* target = static_cast<ushort4*>(input) + first * width * height;
        if (colors.filter == ResizeFilter::Linear)
            fillKernel<<<tiles, dim3(tileWidth, threadRows), 0, stream>>>(group, width, height, target);
        else
            fillFiltered(group, count, width, height, target, stream);
        checkCuda(cudaGetLastError());
    }
}

}  // namespace framemill

#pragma once

// A convolution with the tensor-core instructions that every GPU since Turing has.
//
// The images of a batch are taken as one tall map, with gaps between them for the padding, so that small
// maps fill large tiles. Each block stays on its multiprocessor and works through items: a tile of that map,
// for a slice of the output channels. It copies a tile's input to shared memory once, with its halo, as
// boxes of up to 64 channels, and the tensor cores read a box from another starting pixel for each tap of
// the window. The products go a chunk of steps at a time, while the copies for the next chunk are on
// their way, also from one item to the next.

#include <bit>
#include <vector>

#include "kernels/device_probe.h"
#include "kernels/network/convolution_layout.h"

namespace framemill::network::portable {

constexpr int fragmentPixels = 16;  ///< The rows of one product.
constexpr int warps = 4;
constexpr int threads = warps * 32;
constexpr int boxPixelsPerThread = 3;
constexpr int maxChunkSteps = 25;
constexpr int lineBytes = 128;  ///< One pass over the banks of shared memory.

/// The kernel is compiled for these: what one warp sums, in channels and in fragments of pixels, and how
/// many blocks of such warps have room in a multiprocessor's registers.
struct Variant {
    int width;
    int fragments;
    int blocks;
};
constexpr Variant variants[] = {{16, 4, 4}, {32, 4, 4}, {48, 4, 3}, {64, 2, 4},
                                {64, 4, 2}, {80, 4, 2}, {96, 3, 2}};

/// Divides numbers below 2^31 by a multiplication.
struct Divisor {
    int value = 1;
    uint32_t multiplier = 1U << 31;
    int shift = 0;

    Divisor() = default;
    explicit Divisor(int divisor) : value(divisor), shift(std::bit_width(unsigned(divisor) - 1)) {
        multiplier = static_cast<uint32_t>(((uint64_t{1} << (31 + shift)) + divisor - 1) / divisor);
    }

    struct Result {
        int quotient;
        int remainder;
    };
    FM_INLINE Result divide(int number) const {
        const auto high = static_cast<uint32_t>(uint64_t{2U * number} * multiplier >> 32);
        const auto quotient = static_cast<int>(high >> shift);
        return {quotient, number - quotient * value};
    }
};

// NOLINTNEXTLINE(performance-enum-size): it fills a word.
enum class BoxAction : int {
    Keep,          ///< The chunk reads the box of the one before.
    NextChannels,  ///< Of the same pixels.
    Move,
};

/// Steps that read one box, and whose weights are fetched together. It has a word for each lane of a warp.
struct Chunk {
    int weightStart;  ///< In bytes, within the slice.
    int stepCount;
    BoxAction action;
    int source;
    int firstChannel;
    int y;  ///< Where in the source the box begins, for a tile at the map's corner.
    int x;
    int stepStarts[maxChunkSteps];  ///< Into the box, in bytes.
};

/// How a block goes about its items.
struct Schedule {
    int warpsAcross = 0;  ///< That share a slice, and so have the same pixels.
    int tileWidth = 0;
    int tileHeight = 0;
    /// A box holds every stride'th pixel of its source, so a strided window needs several.
    int boxWidth = 0;
    int boxHeight = 0;
    int pixelBytes = 0;         ///< In a box: 32, 64 or 128.
    bool splitsGroups = false;  ///< A source's channels end within a group. Only for pixels of 32 bytes.
    int boxBytes = 0;
    int stepBytes = 0;   ///< Of weights.
    int chunkBytes = 0;  ///< Of a slot for weights; 0 if all of a slice's stay in shared memory.

    FM_INLINE bool keepsWeights() const { return chunkBytes == 0; }
};

struct Design {
    size_t variant = 0;
    Schedule schedule;
    int blocksPerMultiprocessor = 0;
    int sharedBytes = 0;
    std::vector<Chunk> chunks;
    std::vector<WeightBlock> steps;
};

/// The rows of the tall output map from one image to the next.
int rowsPerImage(const Window& window, const Operands& operands);

/// The cheapest way to do it, by a model that knows nothing of the batch.
Design chooseDesign(const ConvolutionProblem& problem, SharedMemory memory);

/// Its strides count groups of channels.
struct Source {
    const std::byte* data;
    int channels;
    uint32_t pixelGroups;
    uint32_t rowGroups;
    uint32_t imageGroups;
};

struct Job {
    Source sources[maxInputs];
    Schedule schedule;
    const Chunk* chunks;
    const std::byte* weights;
    int64_t sliceBytes;
    int chunkCount;
    int sourceHeight;
    int sourceWidth;
    int strideY;
    int strideX;
    int images;
    int itemCount;
    Divisor slices;
    Divisor tilesAcross;
    Divisor tileWidth;
    Divisor boxWidth;
    Divisor outputRows;  ///< Of the tall maps, from one image to the next.
    Divisor sourceRows;
    Direction direction;
    Epilogue epilogue;
};

Launch prepareLaunch(const Job& job, size_t variant, int blocks, int sharedBytes);

}  // namespace framemill::network::portable

#pragma once

// A convolution for Hopper. Each block stays on its multiprocessor and works through tiles of pixels, for
// one slice of the output channels. One thread has the copy engine (TMA) fetch a tile's input, with its
// halo, once: as boxes of up to 64 channels, into a ring of stages in shared memory. The tensor cores
// (wgmma) read a box where it lies, from another starting pixel for each tap of the window. Warpgroups
// take tiles in turn, so that one's epilogue runs beside another's products.

#include <optional>
#include <vector>

#include <cuda.h>

#include "kernels/network/convolution_layout.h"

namespace framemill::network::hopper {

constexpr int patchPixels = 64;  ///< The rows of one wgmma: eight runs of eight pixels.
constexpr int maxPatches = 4;
constexpr int maxMaps = 8;
constexpr int maxBoxes = 64;
constexpr int maxSteps = 512;
constexpr int maxStages = 16;
constexpr int stageAlignment = 1024;  ///< The period of the widest swizzle.
constexpr int sharedBytesLimit = 226 * 1024;

/// The kernel is compiled for these: the channels in a slice, and the patches in a tile.
struct Variant {
    int width;
    int patches;
};
constexpr Variant variants[] = {{16, 4}, {32, 4}, {32, 2}, {64, 2}, {80, 2}, {128, 1}, {128, 2}};

/// A tile of output pixels, and where in a box its patches lie. Distances are in the box's pixels.
struct Tile {
    int width = 0;
    int height = 0;
    int boxWidth = 0;
    int boxHeight = 0;
    /// From one run of a patch to the next: the box's width for square patches; or 8, for patches that
    /// flow on through the rows of the box, and make unwanted pixels in its halo.
    int runStride = 0;
    int patchStarts[maxPatches] = {};
};

/// One fetch for each tile, and the steps that multiply it.
struct Box {
    uint16_t map;
    uint16_t firstChannel;
    uint16_t pixelBytes;  ///< 32, 64 or 128, which is also the swizzle.
    uint16_t firstStep;
    uint16_t endStep;
};

/// The part of the kernel's argument that does not change from call to call.
struct Schedule {
    Tile tile;
    int haloY = 0;  ///< From a tile's first pixel back to its boxes' first.
    int haloX = 0;
    int slices = 0;
    int stages = 0;
    int stageBytes = 0;
    int boxBytes = 0;             ///< Where in a stage streamed weights begin.
    bool streamsWeights = false;  ///< With each box, as they are too many to stay in shared memory.
    int boxCount = 0;
    int stepCount = 0;
    Box boxes[maxBoxes] = {};
    uint16_t stepStarts[maxSteps + 1] = {};  ///< Into the box, in units of 16 bytes.
};

/// The pixels of a source that a strided window reaches from some of its taps: every stride'th, from
/// (firstY, firstX) on. Taken apart like this, each convolution has a stride of 1.
struct SourceMap {
    int source;
    int firstY;
    int firstX;
    int boxChannels;
};

struct Design {
    size_t variant = 0;
    Schedule schedule;
    std::vector<SourceMap> maps;
    std::vector<WeightBlock> steps;
    int sharedBytes = 0;
};

/// The cheapest way to do it, by a model that knows nothing of the batch. Nothing if none fits.
std::optional<Design> chooseDesign(const ConvolutionProblem& problem);

struct Job {
    CUtensorMap maps[maxMaps];
    Schedule schedule;
    const uint16_t* weights;
    int tilesAcross;
    int tilesPerImage;
    int tileCount;
    Direction direction;
    Epilogue epilogue;
};

/// Whether the code that this build has for the current device holds the kernel.
bool isAvailable();

Launch prepareLaunch(const Job& job, size_t variant, int blocks, int sharedBytes);

}  // namespace framemill::network::hopper

#pragma once

// From the start of one block to its samples. No coefficient is ever stored in the GPU's main memory.

#include "kernels/jpeg/inverse_dct.h"
#include "kernels/jpeg/task.h"

namespace framemill::jpeg {

/// For each coefficient in the order of the scan: its place in the block, and its quantiser.
struct Dequantiser {
    uint16_t place;
    uint16_t factor;
};
using Dequantisers = std::array<Dequantiser, blockArea>;

/// The scan follows the diagonals of a block, up and down in turn.
constexpr int zigzagIndexOf(int place) {
    const bool isInSecondHalf = place / blockSide + place % blockSide >= blockSide;
    if (isInSecondHalf) place = blockArea - 1 - place;
    const int x = place % blockSide, y = place / blockSide, diagonal = x + y;
    const int index = diagonal * (diagonal + 1) / 2 + (diagonal % 2 == 0 ? x : y);
    return isInSecondHalf ? blockArea - 1 - index : index;
}

constexpr void setDequantiser(Dequantisers& dequantisers, const Quantisers& quantisers, int place) {
    dequantisers[zigzagIndexOf(place)] = {uint16_t(place), quantisers[place]};
}

struct CodedBlock {
    uint32_t firstAcBit;
    int16_t dc;
};

/// The block at a column and row of a component's plane.
FM_HOST_DEVICE inline CodedBlock codedBlockAt(const Task& task, int component, uint32_t x, uint32_t y) {
    const Sampling sampling = task.planes[component].sampling;
    const uint32_t unit = y / sampling.down * task.unitsAcross + x / sampling.across;
    const uint32_t before = component == 0 ? 0 : task.lumaBlocks + (component - 1) * sampling.blocks();
    const BlockStart start = task.blockStarts[unit * task.blocksPerUnit + before +
                                              y % sampling.down * sampling.across + x % sampling.across];
    const Segment segment = task.segments[unit / task.unitsPerSegment];
    const DcSums* sums = task.dcSums + segment.firstSubsequence;
    const DcSums earlier = sums[(start.bit - segment.firstBit) >> task.subsequenceShift];
    return {start.bit + start.dcBits, int16_t(start.dcSum + earlier.of(component) - sums->of(component))};
}

/// Into zeroed `coefficients` that lie `Stride` apart. False if they exceed `largestNorm`.
template <int Stride>
FM_HOST_DEVICE bool readCoefficients(const Task& task, CodedBlock block, const HuffmanTable& table,
                                     const Dequantisers& dequantisers, int16_t* coefficients) {
    int energy = 0;
    const auto store = [&](int index, int value) {
        const Dequantiser dequantiser = dequantisers[index];
        const int coefficient = value * dequantiser.factor;
        const int size = std::min(coefficient < 0 ? -coefficient : coefficient, largestNorm + 1);
        energy += size * size;
        coefficients[dequantiser.place * Stride] = int16_t(coefficient);
    };
    store(0, block.dc);
    BitReader reader(task.words, block.firstAcBit);
    for (int index = 0; index < blockArea - 1;) {
        const uint32_t window = reader.window();
        const Symbol symbol = table.symbolAt(window);
        index += symbol.advance();
        if (index >= blockArea) break;
        store(index, symbol.value(window));
        reader.skip(symbol.bits());
    }
    return energy <= largestNorm * largestNorm;
}

constexpr uint8_t clampedSample(int value) {
    return uint8_t(std::min(std::max(value, 0), 255));
}

/// Eight bytes that move as one.
struct alignas(8) Bytes8 {
    std::array<uint8_t, 8> values;
};

/// Fills the `index`th block of a component's plane, once findBlocks() has passed the whole scan. False if
/// its coefficients are so large that no encoder can have made them.
template <int Stride>
FM_HOST_DEVICE bool decodeBlock(const Task& task, int component, uint32_t index, const HuffmanTable& table,
                                const Dequantisers& dequantisers, int16_t* coefficients) {
    const Plane plane = task.planes[component];
    const uint32_t x = index % plane.blocksAcross, y = index / plane.blocksAcross;
    FM_UNROLL
    for (int i = 0; i < blockArea; ++i) coefficients[i * Stride] = 0;
    if (!readCoefficients<Stride>(task, codedBlockAt(task, component, x, y), table, dequantisers,
                                  coefficients))
        return false;

    Block block;
    FM_UNROLL
    for (int i = 0; i < blockArea; ++i) block[i] = coefficients[i * Stride];
    if (!task.isVideoFrame)
        transformLikeLibjpeg(block);
    else if (!transformLikeFfmpeg(block))
        return false;

    FM_UNROLL
    for (int row = 0; row < blockSide; ++row) {
        Bytes8 samples;
        FM_UNROLL
        for (int i = 0; i < blockSide; ++i) samples.values[i] = clampedSample(block[row * blockSide + i]);
        reinterpret_cast<Bytes8*>(plane.samples + (y * blockSide + row) * plane.pitch())[x] = samples;
    }
    return true;
}

}  // namespace framemill::jpeg

#pragma once

// One picture as the kernels see it.
//
// Restart markers cut a scan into *segments*, whose beginnings are known. Each is cut again into
// *subsequences* of equal length, one for each thread, which begin anywhere: in a block, or in a code.

#include <array>
#include <cstddef>
#include <cstdint>

#include "kernels/bgr_surface.h"
#include "kernels/jpeg/huffman.h"

namespace framemill::jpeg {

struct Segment {
    uint32_t firstBit;
    uint32_t firstSubsequence;
};

/// All that a decoder must know to go on from between two symbols.
struct alignas(8) Position {
    uint32_t bit;
    /// Counts the blocks until their tables repeat.
    uint16_t phase;
    /// The next one of the block, in zigzag order.
    uint16_t coefficient;

    constexpr bool operator==(const Position&) const = default;
};

/// A sum of DC differences for each component. It wraps around, as libjpeg's coefficients do.
struct alignas(8) DcSums {
    uint16_t luma;
    uint16_t cb;
    uint16_t cr;

    constexpr uint16_t of(int component) const { return component == 0 ? luma : component == 1 ? cb : cr; }
    static constexpr DcSums only(int component, int difference) {
        const auto share = [&](int other) { return uint16_t(other == component ? difference : 0); };
        return {share(0), share(1), share(2)};
    }
    constexpr DcSums operator+(const DcSums& other) const {
        return {uint16_t(luma + other.luma), uint16_t(cb + other.cb), uint16_t(cr + other.cr)};
    }
};

struct alignas(8) BlockStart {
    uint32_t bit;
    /// Of its DC symbol.
    uint16_t dcBits;
    /// The sum of its component's differences in the subsequence, up to and with its own.
    uint16_t dcSum;
};

/// The samples of one component, in whole units.
struct Plane {
    uint8_t* samples;
    Sampling sampling;
    uint32_t blocksAcross;
    uint32_t blocks;

    constexpr size_t pitch() const { return size_t{blocksAcross} * blockSide; }
};

/// The codes of a unit without detail that has the colour of the one before it, repeated to fill 64 bits.
struct FlatUnit {
    uint64_t pattern;
    /// Of one unit; 0 if the tables cannot spell it.
    uint32_t bits;
};

struct Task {
    HuffmanTables tables;
    std::array<Quantisers, 3> quantisers;
    FlatUnit flatUnit;

    int width;
    int height;
    Orientation orientation;
    bool isVideoFrame;
    YuvMatrix videoColours;
    /// The binary logarithms of the pixels that share a chroma sample.
    int chromaShiftX;
    int chromaShiftY;

    uint32_t lumaBlocks;
    uint32_t blocksPerUnit;
    /// After how many blocks the tables repeat. No code shows which component it is of if all share them.
    uint32_t phases;
    uint32_t unitsAcross;
    uint32_t units;
    uint32_t unitsPerSegment;
    uint32_t segmentCount;
    uint32_t subsequenceCount;
    /// The binary logarithm of a subsequence's bits.
    int subsequenceShift;

    /// The scan without its markers and stuffed bytes.
    const uint32_t* words;
    /// With one more, where the scan ends.
    const Segment* segments;

    // For each subsequence: where decoding enters and leaves it, the blocks that end in it, and the
    // differences of those that begin in it. Prefix sums turn the last two into those of all before it.
    Position* entries;
    Position* exits;
    uint32_t* blockCounts;
    DcSums* dcSums;
    /// Where decoding left each group of subsequences, in even and in odd passes.
    std::array<Position*, 2> groupExits;

    /// In the order of the scan.
    BlockStart* blockStarts;
    std::array<Plane, 3> planes;
    BgrSurface target;

    /// Set by whichever thread finds that the picture cannot be decoded here.
    int isRefused;
};

}  // namespace framemill::jpeg

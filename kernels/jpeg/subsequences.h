#pragma once

// Finding the blocks of a scan in parallel, after Weißenberger and Schmidt, "Accelerating JPEG Decompression
// on GPUs" (arXiv 2111.09219). A decoder that starts in the wrong place soon falls into step with one that
// started in the right one. So each thread guesses where to enter its subsequence, and decodes it again from
// its neighbour's exit until no exit changes.

#include <algorithm>

#include "kernels/jpeg/task.h"

namespace framemill::jpeg {

/// The subsequences of a group settle among themselves in one pass, and take the exit of the group before
/// them in the next. A picture that has not settled after the last pass is refused, which bounds the work.
constexpr uint32_t groupSize = 128;
constexpr int passes = 3;

struct Subsequence {
    uint32_t segment;
    uint32_t firstBit;
    uint32_t endBit;
    bool beginsSegment;
};

FM_HOST_DEVICE inline Subsequence subsequenceAt(const Task& task, uint32_t index) {
    uint32_t segment = 0;
    for (uint32_t end = task.segmentCount; end - segment > 1;) {
        const uint32_t middle = (segment + end) / 2;
        if (task.segments[middle].firstSubsequence <= index)
            segment = middle;
        else
            end = middle;
    }
    const uint32_t place = index - task.segments[segment].firstSubsequence;
    const uint32_t firstBit = task.segments[segment].firstBit + (place << task.subsequenceShift);
    return {segment, firstBit,
            std::min(firstBit + (1U << task.subsequenceShift), task.segments[segment + 1].firstBit),
            place == 0};
}

struct Passage {
    Position exit;
    uint32_t blocks;
};

/// Passes over the symbols that begin before `endBit`, whether they make sense or not.
FM_HOST_DEVICE inline Passage skim(const Task& task, const HuffmanTables& tables, Position entry,
                                   uint32_t endBit) {
    const uint32_t lumaBlocks = task.lumaBlocks, phases = task.phases;
    uint32_t phase = entry.phase, coefficient = entry.coefficient, blocks = 0;
    BitReader reader(task.words, entry.bit);
    while (reader.bit() < endBit) {
        const Symbol symbol = tables.of(phase >= lumaBlocks, coefficient > 0).symbolAt(reader.window());
        reader.skip(symbol.bits());
        coefficient += symbol.advance();
        if (coefficient < blockArea) continue;
        coefficient = 0;
        ++blocks;
        if (++phase == phases) phase = 0;
    }
    return {{reader.bit(), uint16_t(phase), uint16_t(coefficient)}, blocks};
}

struct Guess {
    Position entry;
    /// Whether it is better than the neighbour's exit, while that rests on a guess too.
    bool isFirm;
};

/// In a flat area, such as a white sky or a black border, the codes repeat, and a decoder that is out of
/// step can stay so to its end. But there the codes themselves show where a unit begins.
FM_HOST_DEVICE inline Guess guessEntry(const Task& task, const HuffmanTables& tables,
                                       const Subsequence& subsequence) {
    const Position first{subsequence.firstBit, 0, 0};
    if (subsequence.beginsSegment) return {first, true};
    const FlatUnit flat = task.flatUnit;
    constexpr uint32_t patternBits = 64;
    for (BitReader reader(task.words, first.bit - patternBits - flat.bits);
         reader.bit() < first.bit - patternBits; reader.skip(1)) {
        if (reader.window() != flat.pattern >> 32) continue;
        if (BitReader(task.words, reader.bit() + 32).window() == uint32_t(flat.pattern))
            return {skim(task, tables, {reader.bit(), 0, 0}, first.bit).exit, true};
    }
    return {first, false};
}

/// Decodes a subsequence from its settled entry, and records the blocks that begin in it. False if the scan
/// is damaged there, or had not settled. If it is true for all, every block has a start and is whole.
FM_HOST_DEVICE inline bool findBlocks(const Task& task, const HuffmanTables& tables, uint32_t index) {
    const Subsequence subsequence = subsequenceAt(task, index);
    const uint32_t lumaBlocks = task.lumaBlocks, blocksPerUnit = task.blocksPerUnit;
    const uint32_t firstCr = (lumaBlocks + blocksPerUnit + 1) / 2;
    const uint32_t firstUnit = subsequence.segment * task.unitsPerSegment;
    const uint32_t blocks = std::min(task.unitsPerSegment, task.units - firstUnit) * blocksPerUnit;
    BlockStart* const starts = task.blockStarts + firstUnit * blocksPerUnit;

    uint32_t block =
        task.blockCounts[index] - task.blockCounts[task.segments[subsequence.segment].firstSubsequence];
    task.dcSums[index] = {};
    if (block >= blocks) return true;
    const Position entry = task.entries[index];
    if (!subsequence.beginsSegment && entry != task.exits[index - 1]) return false;

    uint32_t place = block % blocksPerUnit, coefficient = entry.coefficient;
    DcSums sums{};
    BitReader reader(task.words, entry.bit);
    while (reader.bit() < subsequence.endBit && block < blocks) {
        const uint32_t window = reader.window();
        const Symbol symbol = tables.of(place >= lumaBlocks, coefficient > 0).symbolAt(window);
        if (coefficient == 0) {
            const int component = (place >= lumaBlocks) + (place >= firstCr);
            sums = sums + DcSums::only(component, symbol.value(window));
            starts[block] = {reader.bit(), uint16_t(symbol.bits()), sums.of(component)};
        }
        reader.skip(symbol.bits());
        coefficient += symbol.advance();
        if (coefficient < blockArea) continue;
        if (coefficient > blockArea && symbol.advance() != Symbol::endOfBlock) return false;
        coefficient = 0;
        ++block;
        if (++place == blocksPerUnit) place = 0;
    }
    task.dcSums[index] = sums;

    const uint32_t segmentEnd = task.segments[subsequence.segment + 1].firstBit;
    if (block < blocks) return subsequence.endBit < segmentEnd;
    // Cameras pad the end of a scan, but nothing belongs before a restart marker.
    const bool isLast = subsequence.segment + 1 == task.segmentCount;
    return reader.bit() <= segmentEnd && (isLast || segmentEnd - reader.bit() < 8);
}

}  // namespace framemill::jpeg

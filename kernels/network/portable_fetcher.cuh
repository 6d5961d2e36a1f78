#pragma once

// The half of the portable convolution that brings pixels and weights to shared memory.

#include "kernels/network/portable_convolution.h"
#include "kernels/network/portable_copies.cuh"

namespace framemill::network::portable {

/// Deals the groups of each line to other banks, so that one group of eight pixels in a row meets no
/// conflict.
__device__ __forceinline__ uint32_t swizzled(uint32_t address, int pixelBytes) {
    return address ^ (address / (lineBytes / groupBytes) & (pixelBytes - groupBytes));
}

struct Item {
    int slice;
    int y;  ///< Of the tile, in the tall map.
    int x;
};

__device__ __forceinline__ Item locateItem(const Job& job, int index) {
    const auto [tile, slice] =
        job.slices.divide(job.direction == Direction::Forwards ? index : job.itemCount - 1 - index);
    const auto [down, across] = job.tilesAcross.divide(tile);
    return {slice, down * job.schedule.tileHeight, across * job.schedule.tileWidth};
}

/// A Chunk in one register of a warp, so that it can be loaded long before it is needed.
class HeldChunk {
public:
    __device__ explicit HeldChunk(const Chunk* chunk)
        : m_word(__ldg(reinterpret_cast<const int*>(chunk) + threadIdx.x % warpLanes)) {}

    __device__ int at(size_t offset) const { return word(offset / sizeof(int)); }
    __device__ int stepStart(int step) const { return word(warpLanes - maxChunkSteps + step); }

private:
    static_assert(sizeof(Chunk) == warpLanes * sizeof(int));

    __device__ int word(int index) const { return __shfl_sync(allLanes, m_word, index); }

    int m_word;
};

/// A chunk, and where it arrives in shared memory.
struct FetchedChunk {
    HeldChunk chunk;
    int stepCount;
    uint32_t box;
    uint32_t weights;
};

/// Has all threads of a block copy what its chunks need, one chunk after another and item after item.
/// Shared memory holds two boxes, and then the weights of two chunks, or of all.
class Fetcher {
public:
    __device__ Fetcher(const Job& job, uint32_t memory)
        : m_job(job), m_schedule(job.schedule), m_memory(memory), m_next(job.chunks), m_item(blockIdx.x) {}

    /// Overwrites the chunk before the last. Past the block's last item, it fetches nothing.
    __device__ __forceinline__ FetchedChunk fetchChunk() {
        const HeldChunk chunk = m_next;
        const int stepCount = chunk.at(offsetof(Chunk, stepCount));
        const auto action = static_cast<BoxAction>(chunk.at(offsetof(Chunk, action)));
        const int weightStart = chunk.at(offsetof(Chunk, weightStart));
        const int index = m_index;
        m_index = index + 1 == m_job.chunkCount ? 0 : index + 1;
        m_next = HeldChunk(m_job.chunks + m_index);

        if (action != BoxAction::Keep) m_boxSlot = m_schedule.boxBytes - m_boxSlot;
        m_weightSlot = m_schedule.chunkBytes - m_weightSlot;
        const FetchedChunk fetched{
            chunk, stepCount, m_memory + m_boxSlot,
            m_memory + 2 * m_schedule.boxBytes + (m_schedule.keepsWeights() ? weightStart : m_weightSlot)};
        if (m_item >= m_job.itemCount) return fetched;

        if (action == BoxAction::Move) moveBox(chunk);
        if (action != BoxAction::Keep) fetchBox(fetched.box);
        if (!m_schedule.keepsWeights() || m_item < gridDim.x) fetchWeights(fetched, weightStart);
        if (m_index == 0) m_item += gridDim.x;
        return fetched;
    }

private:
    static constexpr uint32_t outside = ~0U;

    /// Each thread finds a few of the box's pixels, for its warp to copy.
    __device__ __forceinline__ void moveBox(HeldChunk chunk) {
        const Item item = locateItem(m_job, m_item);
        const Source& source = m_job.sources[chunk.at(offsetof(Chunk, source))];
        const int channel = chunk.at(offsetof(Chunk, firstChannel)) +
                            (threadIdx.x * groupBytes & (m_schedule.pixelBytes - 1)) / sizeof(Half);
        m_channels = source.data + channel * sizeof(Half);
        m_bytesLeft = (source.channels - channel) * sizeof(Half);
        m_slice = item.slice;

        // Counted from the image before the first, in whose gap the first one's padding lies.
        const int top = item.y * m_job.strideY + chunk.at(offsetof(Chunk, y)) + m_job.sourceRows.value;
        const int left = item.x * m_job.strideX + chunk.at(offsetof(Chunk, x));
#pragma unroll
        for (int round = 0; round < boxPixelsPerThread; ++round) {
            const auto [down, across] = m_job.boxWidth.divide(round * threads + threadIdx.x);
            const auto [place, y] = m_job.sourceRows.divide(top + down * m_job.strideY);
            const unsigned image = place - 1;
            const unsigned x = left + across * m_job.strideX;
            const bool inside = image < m_job.images && y < m_job.sourceHeight && x < m_job.sourceWidth;
            m_pixels[round] =
                inside ? image * source.imageGroups + y * source.rowGroups + x * source.pixelGroups : outside;
        }
    }

    __device__ __forceinline__ void fetchBox(uint32_t box) {
        if (m_schedule.splitsGroups)
            fetchPixels<32, false>(box);
        else if (m_schedule.pixelBytes == 32)
            fetchPixels<32>(box);
        else if (m_schedule.pixelBytes == 64)
            fetchPixels<64>(box);
        else
            fetchPixels<128>(box);
        m_channels += m_schedule.pixelBytes;
        m_bytesLeft -= m_schedule.pixelBytes;
    }

    template <int pixelBytes, bool whole = true>
    __device__ __forceinline__ void fetchPixels(uint32_t box) const {
        constexpr int groups = pixelBytes / groupBytes;
        constexpr int rounds = groups == 2 ? boxPixelsPerThread : 1;  // that are copied together
#pragma unroll
        for (int round = 0; round < boxPixelsPerThread; round += rounds) {
            if (round > 0 && round * threads * pixelBytes >= m_schedule.boxBytes) break;
            Copy copies[rounds * groups];
#pragma unroll
            for (int i = 0; i < rounds * groups; ++i)
                copies[i] = pixelCopy<pixelBytes, whole>(box, round + i / groups, i % groups);
            startCopies<whole>(copies, box + m_schedule.boxBytes);
        }
    }

    /// A warp copies the pixels that its lanes found in one round in as many parts as each has groups.
    template <int pixelBytes, bool whole>
    __device__ __forceinline__ Copy pixelCopy(uint32_t box, int round, int part) const {
        const unsigned lane = threadIdx.x % warpLanes;
        const uint32_t pixel =
            __shfl_sync(allLanes, m_pixels[round], (part * warpLanes + lane) * groupBytes / pixelBytes);
        // The swizzle repeats after two parts.
        const uint32_t first = swizzled(
            box + (threadIdx.x - lane) * pixelBytes + part % 2 * warpBytes + lane * groupBytes, pixelBytes);
        const int bytes = whole ? groupBytes : min(m_bytesLeft, groupBytes);
        return {first + round * threads * pixelBytes + part / 2 * 2 * warpBytes,
                m_channels + uint64_t{pixel} * groupBytes, pixel == outside || m_bytesLeft <= 0 ? 0 : bytes};
    }

    __device__ __forceinline__ void fetchWeights(const FetchedChunk& chunk, int start) const {
        constexpr int together = 4;
        const int lane = threadIdx.x % warpLanes;
        const int first = ((threadIdx.x - lane) * together + lane) * groupBytes;
        const int stride = threads * together * groupBytes;
        const std::byte* source = m_job.weights + m_slice * m_job.sliceBytes + (start + first);
        const uint32_t end = chunk.weights + chunk.stepCount * m_schedule.stepBytes;
        uint32_t target = chunk.weights + first;
#pragma unroll 1
        do {
            Copy copies[together];
#pragma unroll
            for (int i = 0; i < together; ++i)
                copies[i] = {target + i * warpBytes, source + i * warpBytes, groupBytes};
            startCopies<true>(copies, end);
            source += stride;
            target += stride;
        } while (target < end);
    }

    const Job& m_job;
    const Schedule& m_schedule;
    uint32_t m_memory;
    HeldChunk m_next;
    int m_index = 0;
    int m_item;
    int m_slice = 0;
    int m_boxSlot = 0;  ///< Slots take turns, and are counted in bytes.
    int m_weightSlot = 0;
    const std::byte* m_channels = nullptr;       ///< This thread's group of the source's first pixel.
    int m_bytesLeft = 0;                         ///< From there to the pixel's end.
    uint32_t m_pixels[boxPixelsPerThread] = {};  ///< From there on, in groups.
};

}  // namespace framemill::network::portable

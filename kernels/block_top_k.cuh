#pragma once

// Selection by one thread block. A row streams past a rising bar, and only what clears the bar is kept, in
// shared memory; when that fills up, the k best stay and the bar rises to the worst of them.

#include <cstdint>

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include "engine/base/errors.h"
#include "kernels/cuda_check.h"

namespace framemill {

/// A value and its index in one number, so that no two tie: greater values rank first, then lower indices.
/// The two zeros are equal, and NaN ranks above infinity.
using RankKey = unsigned long long;

__device__ inline RankKey rankKey(float value, uint32_t index) {
    const uint32_t bits = isnan(value) ? 0x7FFFFFFF : __float_as_uint(value == 0 ? 0.0F : value);
    return RankKey(bits >> 31 ? ~bits : bits | 0x80000000) << 32 | ~index;
}

__device__ inline float valueOf(RankKey key) {
    const auto bits = uint32_t(key >> 32);
    return __uint_as_float(bits >> 31 ? bits & 0x7FFFFFFF : ~bits);
}

__device__ inline uint32_t indexOf(RankKey key) {
    return ~uint32_t(key);
}

/// All ones in the place of each value of `word` that is not below `bar`. NaN on either side passes.
template <class T>
__device__ uint32_t notBelow(uint32_t word, float bar) {
    if constexpr (std::is_same_v<T, float>)
        return __uint_as_float(word) < bar ? 0 : ~0U;
    else if constexpr (std::is_same_v<T, __half>)
        return __hgeu2_mask(reinterpret_cast<const __half2&>(word), __half2half2(__float2half_rd(bar)));
    else
        return __hgeu2_mask(reinterpret_cast<const __nv_bfloat162&>(word),
                            __bfloat162bfloat162(__float2bfloat16_rd(bar)));
}

/// Every method is called by all `threads` threads of the block, with the same arguments.
class BlockTopK {
public:
    static constexpr int threads = 512;
    static constexpr int warps = threads / 32;
    static constexpr int vectorsPerThread = 4;
    /// What the block reads of a row between two barriers.
    static constexpr int tileBytes = threads * vectorsPerThread * int(sizeof(uint4));

    struct Scratch {
        static constexpr int fewKeys = 64;

        int count;
        int bins[threads];
        int warpTotals[warps];
        RankKey warpLeast[warps];
        RankKey warpMost[warps];
        int chosenBin, chosenRank, chosenCount;
        int gathered;
        RankKey few[fewKeys];
        RankKey found;
    };

    /// A good number of keys to make room for, for any `k` up to 4,096.
    __host__ __device__ static constexpr int capacityFor(int k) { return k <= 1024 ? 4096 : 8192; }

    /// The dynamic shared memory that holds the keys of `kernel`, which is allowed that much. Throws
    /// UnsupportedModel if the device has less: Turing's 64 KiB would leave no room for the Scratch.
    template <class Kernel>
    static size_t allowKeys(Kernel* kernel, int k) {
        constexpr int allowedByDefault = 48 << 10;
        const int bytes = capacityFor(k) * int(sizeof(RankKey)), withScratch = bytes + int(sizeof(Scratch));
        if (withScratch <= allowedByDefault) return bytes;
        int most = 0;
        checkCuda(cudaDeviceGetAttribute(&most, cudaDevAttrMaxSharedMemoryPerBlockOptin, 0));
        if (withScratch > most)
            throw UnsupportedModel("This GPU has too little shared memory for a top-k of more than 1,024.");
        checkCuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
        return bytes;
    }

    /// Both lie in shared memory. `capacity` is a power of two, and at least twice any k and `threads`.
    __device__ BlockTopK(Scratch& scratch, RankKey* keys, int capacity)
        : m_scratch(scratch), m_keys(keys), m_capacity(capacity) {}

    /// Begins a selection of the `k` best among the keys from `least` to `most`.
    __device__ void start(int k, RankKey least = 0, RankKey most = ~RankKey{0}) {
        m_k = k;
        m_least = least;
        m_most = most;
        __syncthreads();
        if (threadIdx.x == 0) m_scratch.count = 0;
        __syncthreads();
    }

    /// Starts to fetch the tile of `row` that begins at index `first`, as far as `end`.
    template <class T>
    __device__ static void prefetchTile(const T* row, int first, int end) {
        if (const int index = first + int(threadIdx.x * (tileBytes / sizeof(T) / threads)); index < end)
            asm volatile("prefetch.global.L2 [%0];" ::"l"(row + index));
    }

    /// Offers the values of `row` from index `first` to before `end`. The row needs no alignment.
    template <class T>
    __device__ void offerValues(const T* row, int first, int end) {
        constexpr int perVector = sizeof(uint4) / sizeof(T), perWord = sizeof(uint32_t) / sizeof(T);
        constexpr int perTile = tileBytes / sizeof(T);
        const int skew = int(reinterpret_cast<uintptr_t>(row + first) / sizeof(T) % perVector);
        for (int tile = first - skew; tile < end; tile += perTile) {
            const int mine = tile + int(threadIdx.x) * perVector;
            prefetchTile(row, tile + perTile, end);
            offer(screen(row, mine, first, end), [&](int bit) {
                const int word = bit % 16;
                const int index = mine + word / 4 * threads * perVector + word % 4 * perWord + bit / 16;
                if (index < first || index >= end) return RankKey{0};
                const auto value = float(row[index]);
                m_sawNan |= isnan(value);
                return rankKey(value, index);
            });
        }
    }

    /// Offers `count` keys that other blocks of this launch wrote.
    __device__ void offerKeys(const RankKey* keys, int count) {
        for (int first = 0; first < count; first += 32 * threads) {
            const int mine = first + int(threadIdx.x);
            const int owned = min((count - mine + threads - 1) / threads, 32);
            offer(owned <= 0 ? 0 : ~0U >> (32 - owned),
                  [&](int bit) { return __ldcg(keys + mine + bit * threads); });
        }
    }

    /// Offers a key from each thread.
    __device__ void offerOwn(RankKey key) {
        offer(1, [&](int) { return key; });
    }

    /// Leaves the best in keys(), in no order, and returns how many there are.
    __device__ int finish() {
        if (m_scratch.count > m_k) keepBest();
        return m_scratch.count;
    }

    /// Sorts the first `count` of keys(), greatest first.
    __device__ void sort(int count) {
        int length = 1;
        while (length < count) length *= 2;
        for (int i = count + int(threadIdx.x); i < length; i += threads) m_keys[i] = 0;
        for (int run = 2; run <= length; run *= 2) {
            for (int gap = run / 2; gap > 0; gap /= 2) {
                // A warp's 32 pairs cover the same 64 keys for every gap up to 32.
                if (gap >= 32 || run == 2)
                    __syncthreads();
                else
                    __syncwarp();
                for (int pair = int(threadIdx.x); pair < length / 2; pair += threads) {
                    const int low = 2 * pair - (pair & (gap - 1));
                    const RankKey first = m_keys[low], second = m_keys[low + gap];
                    if ((first < second) == ((low & run) == 0)) {
                        m_keys[low] = second;
                        m_keys[low + gap] = first;
                    }
                }
            }
        }
        __syncthreads();
    }

    __device__ RankKey* keys() const { return m_keys; }
    /// No key below it can be among the best any more.
    __device__ RankKey bar() const { return m_least; }
    /// Whether this thread has met a NaN in offerValues.
    __device__ bool sawNan() const { return m_sawNan; }

private:
    /// A bit for each of this thread's values in a tile that may clear the bar: bit w for the first value of
    /// its word w, and bit 16 + w for the second.
    template <class T>
    __device__ uint32_t screen(const T* row, int mine, int first, int end) const {
        constexpr int perVector = sizeof(uint4) / sizeof(T);
        constexpr uint32_t firstWordBits = sizeof(T) == 2 ? 0x10001 : 1;
        const auto startOf = [&](int vector) { return mine + vector * threads * perVector; };
        const auto isWhole = [&](int vector) {
            return startOf(vector) >= first && startOf(vector) + perVector <= end;
        };
        uint4 vectors[vectorsPerThread] = {};
#pragma unroll
        for (int v = 0; v < vectorsPerThread; ++v)
            if (isWhole(v)) vectors[v] = __ldg(reinterpret_cast<const uint4*>(row + startOf(v)));

        const float bar = valueOf(m_least);
        uint32_t passed = 0;
#pragma unroll
        for (int v = 0; v < vectorsPerThread; ++v) {
            const uint32_t bits = firstWordBits << 4 * v;
            if (isWhole(v))
                passed |= (notBelow<T>(vectors[v].x, bar) & bits) |
                          (notBelow<T>(vectors[v].y, bar) & bits << 1) |
                          (notBelow<T>(vectors[v].z, bar) & bits << 2) |
                          (notBelow<T>(vectors[v].w, bar) & bits << 3);
            else if (startOf(v) < end)
                passed |= bits * 15;
        }
        return passed;
    }

    /// Adds keyOf(bit) for each bit of `pending`, making room as often as it takes. 0 is no key.
    template <class KeyOf>
    __device__ void offer(uint32_t pending, const KeyOf& keyOf) {
        while (true) {
            for (; pending != 0; pending &= pending - 1) {
                const RankKey key = keyOf(__ffs(int(pending)) - 1);
                if (key == 0 || key < m_least || key > m_most) continue;
                const int place = atomicAdd(&m_scratch.count, 1);
                if (place >= m_capacity) break;
                m_keys[place] = key;
            }
            if (!__syncthreads_or(pending != 0)) return;
            keepBest();
        }
    }

    /// Raises the bar until k keys are left, and moves them to the front.
    __device__ void keepBest() {
        const int count = min(m_scratch.count, m_capacity);
        m_least = barForBest(count);
        if (threadIdx.x == 0) m_scratch.count = 0;
        constexpr int perRound = 4;
        for (int first = 0; first < count; first += perRound * threads) {
            RankKey own[perRound];
#pragma unroll
            for (int i = 0; i < perRound; ++i) {
                const int place = first + i * threads + int(threadIdx.x);
                own[i] = place < count ? m_keys[place] : 0;
            }
            __syncthreads();  // survivors only move to places that have been read
#pragma unroll
            for (int i = 0; i < perRound; ++i)
                if (own[i] >= m_least) m_keys[atomicAdd(&m_scratch.count, 1)] = own[i];
        }
        __syncthreads();
    }

    /// A key that exactly k of the first `count` reach. Narrows their range by histograms.
    __device__ RankKey barForBest(int count) {
        RankKey least = 0, most = ~RankKey{0};
        for (int rank = m_k;;) {
            m_scratch.bins[threadIdx.x] = 0;
            tightenRange(count, least, most);
            const int shift = max(64 - __clzll(int64_t(most - least)) - 9, 0);
            static_assert(threads == 1 << 9);
            forEachKey(count, least, most,
                       [&](RankKey key) { atomicAdd(&m_scratch.bins[(key - least) >> shift], 1); });
            chooseBin(rank);
            least += RankKey(m_scratch.chosenBin) << shift;
            most = least + min(most - least, (RankKey{1} << shift) - 1);
            rank = m_scratch.chosenRank;
            if (m_scratch.chosenCount == rank) return least;
            if (m_scratch.chosenCount <= Scratch::fewKeys) return rankAmongFew(count, least, most, rank);
        }
    }

    template <class Visit>
    __device__ void forEachKey(int count, RankKey least, RankKey most, const Visit& visit) const {
        for (int i = int(threadIdx.x); i < count; i += threads)
            if (const RankKey key = m_keys[i]; key >= least && key <= most) visit(key);
    }

    __device__ static void rangeOfWarp(RankKey& least, RankKey& most) {
        for (int gap = 16; gap > 0; gap /= 2) {
            least = min(least, __shfl_xor_sync(~0U, least, gap));
            most = max(most, __shfl_xor_sync(~0U, most, gap));
        }
    }

    __device__ void tightenRange(int count, RankKey& least, RankKey& most) {
        RankKey low = most, high = least;
        forEachKey(count, least, most, [&](RankKey key) {
            low = min(low, key);
            high = max(high, key);
        });
        rangeOfWarp(low, high);
        if (threadIdx.x % 32 == 0) {
            m_scratch.warpLeast[threadIdx.x / 32] = low;
            m_scratch.warpMost[threadIdx.x / 32] = high;
        }
        __syncthreads();
        least = m_scratch.warpLeast[threadIdx.x % warps];
        most = m_scratch.warpMost[threadIdx.x % warps];
        rangeOfWarp(least, most);
    }

    /// Finds the bin of the key that has `rank`, counted from 1 at the top.
    __device__ void chooseBin(int rank) {
        const int lane = int(threadIdx.x) % 32, warp = int(threadIdx.x) / 32;
        const int bin = threads - 1 - int(threadIdx.x);
        __syncthreads();
        const int own = m_scratch.bins[bin];
        int total = own;
        for (int gap = 1; gap < 32; gap *= 2) {
            const int before = __shfl_up_sync(~0U, total, gap);
            if (lane >= gap) total += before;
        }
        if (lane == 31) m_scratch.warpTotals[warp] = total;
        __syncthreads();
        for (int before = 0; before < warp; ++before) total += m_scratch.warpTotals[before];
        if (total - own < rank && rank <= total) {
            m_scratch.chosenBin = bin;
            m_scratch.chosenRank = rank - (total - own);
            m_scratch.chosenCount = own;
            m_scratch.gathered = 0;
        }
        __syncthreads();
    }

    __device__ RankKey rankAmongFew(int count, RankKey least, RankKey most, int rank) {
        forEachKey(count, least, most,
                   [&](RankKey key) { m_scratch.few[atomicAdd(&m_scratch.gathered, 1)] = key; });
        __syncthreads();
        if (const int few = m_scratch.gathered; int(threadIdx.x) < few) {
            const RankKey own = m_scratch.few[threadIdx.x];
            int reaching = 0;
            for (int i = 0; i < few; ++i) reaching += m_scratch.few[i] >= own;
            if (reaching == rank) m_scratch.found = own;
        }
        __syncthreads();
        return m_scratch.found;
    }

    Scratch& m_scratch;
    RankKey* m_keys;
    int m_capacity;
    int m_k = 0;
    RankKey m_least = 0;
    RankKey m_most = 0;
    bool m_sawNan = false;
};

}  // namespace framemill

// Each grid's last axis is the picture. Its others fit the largest one, and spare blocks leave at once.

#include <cub/block/block_scan.cuh>

#include "kernels/cuda_check.h"
#include "kernels/jpeg/colours.h"
#include "kernels/jpeg/kernels.h"
#include "kernels/jpeg/subsequences.h"

namespace framemill::jpeg {
namespace {

constexpr int sumThreads = 512, blockThreads = 128, paintSide = 16;

template <class T>
__device__ void copyTogether(T& target, const T& source) {
    static_assert(alignof(T) >= sizeof(uint4));
    for (unsigned i = threadIdx.x; i < sizeof(T) / sizeof(uint4); i += blockDim.x)
        reinterpret_cast<uint4*>(&target)[i] = reinterpret_cast<const uint4*>(&source)[i];
    __syncthreads();
}

/// Each round settles at least one more subsequence of the group, and usually a few settle all.
__global__ void __launch_bounds__(groupSize) synchroniseKernel(const Task* __restrict__ tasks, int pass) {
    __shared__ HuffmanTables tables;
    __shared__ Position exits[groupSize];
    const Task& task = tasks[blockIdx.y];
    const uint32_t group = blockIdx.x, index = group * groupSize + threadIdx.x;
    if (group * groupSize >= task.subsequenceCount) return;
    copyTogether(tables, task.tables);

    const bool exists = index < task.subsequenceCount;
    Subsequence subsequence{};
    Guess guess{.isFirm = true};
    Passage passage{};
    if (exists) {
        subsequence = subsequenceAt(task, index);
        if (pass == 0) {
            guess = guessEntry(task, tables, subsequence);
            passage = skim(task, tables, guess.entry, subsequence.endBit);
        } else {
            guess = {task.entries[index], subsequence.beginsSegment};
            passage = {task.exits[index], task.blockCounts[index]};
        }
    }
    Position entry = guess.entry;
    const Position groupEntry = pass == 0 || group == 0 ? entry : task.groupExits[(pass - 1) % 2][group - 1];
    while (true) {
        exits[threadIdx.x] = passage.exit;
        __syncthreads();
        const Position offered = threadIdx.x == 0 ? groupEntry : exits[threadIdx.x - 1];
        const bool hasMoved = !guess.isFirm && offered != entry;
        if (!__syncthreads_or(hasMoved)) break;
        if (!hasMoved) continue;
        entry = offered;
        passage = skim(task, tables, entry, subsequence.endBit);
    }
    if (!exists) return;
    task.entries[index] = entry;
    task.exits[index] = passage.exit;
    task.blockCounts[index] = passage.blocks;
    if (threadIdx.x == groupSize - 1) task.groupExits[pass % 2][group] = passage.exit;
}

/// Replaces each subsequence's value by the sum of those before it.
template <class T>
__device__ void sumPrefixes(T* values, uint32_t count) {
    using Scan = cub::BlockScan<T, sumThreads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ typename Scan::TempStorage storage;
    constexpr uint32_t perThread = 4;
    T earlier{};
    for (uint32_t start = 0; start < count; start += sumThreads * perThread) {
        const uint32_t first = start + threadIdx.x * perThread;
        T own[perThread], total;
        for (uint32_t i = 0; i < perThread; ++i) own[i] = first + i < count ? values[first + i] : T{};
        Scan(storage).ExclusiveScan(own, own, earlier, std::plus<T>(), total);
        for (uint32_t i = 0; i < perThread; ++i)
            if (first + i < count) values[first + i] = own[i];
        earlier = earlier + total;
        __syncthreads();
    }
}

__global__ void __launch_bounds__(sumThreads) sumBlocksKernel(const Task* tasks) {
    sumPrefixes(tasks[blockIdx.x].blockCounts, tasks[blockIdx.x].subsequenceCount);
}

__global__ void __launch_bounds__(sumThreads) sumDcKernel(const Task* tasks) {
    sumPrefixes(tasks[blockIdx.x].dcSums, tasks[blockIdx.x].subsequenceCount);
}

__global__ void __launch_bounds__(groupSize) findBlocksKernel(Task* tasks) {
    __shared__ HuffmanTables tables;
    Task& task = tasks[blockIdx.y];
    if (blockIdx.x * groupSize >= task.subsequenceCount) return;
    copyTogether(tables, task.tables);
    const uint32_t index = blockIdx.x * groupSize + threadIdx.x;
    if (index < task.subsequenceCount && !findBlocks(task, tables, index)) task.isRefused = true;
}

/// A warp's blocks lie side by side in one plane, so they take about as many codes, and are written as one.
__global__ void __launch_bounds__(blockThreads) decodeBlocksKernel(Task* tasks) {
    __shared__ HuffmanTable table;
    __shared__ Dequantisers dequantisers;
    __shared__ int16_t coefficients[blockArea * blockThreads];
    Task& task = tasks[blockIdx.z];
    const int component = blockIdx.y;
    if (blockIdx.x * blockThreads >= task.planes[component].blocks) return;
    if (threadIdx.x < blockArea) setDequantiser(dequantisers, task.quantisers[component], threadIdx.x);
    copyTogether(table, task.tables.of(component > 0, true));
    const uint32_t index = blockIdx.x * blockThreads + threadIdx.x;
    if (index >= task.planes[component].blocks || task.isRefused) return;
    // Two warps interleave their columns, so that each lane has a bank to itself.
    const unsigned column = threadIdx.x / 64 * 64 + threadIdx.x % 32 * 2 + threadIdx.x / 32 % 2;
    if (!decodeBlock<blockThreads>(task, component, index, table, dequantisers, coefficients + column))
        task.isRefused = true;
}

__global__ void paintKernel(const Task* __restrict__ tasks, bool* isDecoded) {
    const Task& task = tasks[blockIdx.z];
    if (blockIdx.x + blockIdx.y + threadIdx.x + threadIdx.y == 0) isDecoded[blockIdx.z] = !task.isRefused;
    // Neighbouring threads write neighbouring pixels, whichever way the picture is turned.
    const bool isTransposed = task.orientation.transpose;
    const int x = (blockIdx.x * paintSide + (isTransposed ? threadIdx.y : threadIdx.x)) * runLength;
    const int y = blockIdx.y * paintSide + (isTransposed ? threadIdx.x : threadIdx.y);
    if (x < task.width && y < task.height && !task.isRefused) paintRun(task, x, y);
}

}  // namespace

void launchKernels(std::span<const Task> tasks, Task* deviceTasks, bool* isDecoded, cudaStream_t stream) {
    uint32_t subsequences = 1, blocks = 1;
    int width = 1, height = 1;
    for (const Task& task : tasks) {
        subsequences = std::max(subsequences, task.subsequenceCount);
        blocks = std::max(blocks, task.planes[0].blocks);
        width = std::max(width, task.width);
        height = std::max(height, task.height);
    }
    const unsigned count = tasks.size();
    const dim3 groups(ceilDiv(subsequences, groupSize), count);
    for (int pass = 0; pass < passes; ++pass)
        synchroniseKernel<<<groups, groupSize, 0, stream>>>(deviceTasks, pass);
    sumBlocksKernel<<<count, sumThreads, 0, stream>>>(deviceTasks);
    findBlocksKernel<<<groups, groupSize, 0, stream>>>(deviceTasks);
    sumDcKernel<<<count, sumThreads, 0, stream>>>(deviceTasks);
    decodeBlocksKernel<<<dim3(ceilDiv(blocks, blockThreads), 3, count), blockThreads, 0, stream>>>(
        deviceTasks);
    const dim3 tiles(ceilDiv(width, paintSide * runLength), ceilDiv(height, paintSide), count);
    paintKernel<<<tiles, dim3(paintSide, paintSide), 0, stream>>>(deviceTasks, isDecoded);
    checkCuda(cudaGetLastError());
}

}  // namespace framemill::jpeg

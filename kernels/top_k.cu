// A sample of each row suggests a bar that about 2k values clear, so nearly all are dropped with one
// comparison as they stream by. If too few clear it, the row is read again without. Where there are few rows,
// several blocks share each, and the last to finish merges their winners.

#include <algorithm>

#include "kernels/block_top_k.cuh"
#include "kernels/device_buffer.h"
#include "kernels/top_k_request.h"

namespace framemill {
namespace {

constexpr int threads = BlockTopK::threads;

/// How the blocks that share a row find each other.
struct RowMeeting {
    int keys;
    int arrivals;
};

/// Its parts lie in this order; the first two start at zero.
struct Workspace {
    /// The number of rows, less the first row that holds NaN.
    int* nanMark;
    RowMeeting* meetings;
    /// [row, parts * k]
    RankKey* keys;
};

int partsPerRow(const TopK& request) {
    constexpr int blocksWanted = 512, maxParts = 64;
    const auto tiles = int(ceilDiv(request.columns * topKAlignment(request).input, BlockTopK::tileBytes));
    return std::max(std::min({blocksWanted / std::max(request.rows, 1), tiles, maxParts}), 1);
}

/// A bar that all but certainly leaves k values of a row in random order; 0 if a sample would not pay.
template <class T>
__device__ RankKey guessBar(BlockTopK& selection, const T* row, int length, int k) {
    constexpr int perThread = 8, runs = perThread * BlockTopK::warps;
    const float expected = float(k) * (perThread * threads) / float(length);
    const float rank = expected + 4 * sqrtf(expected) + 4;
    if (length <= 2 * BlockTopK::capacityFor(k) || rank > threads / 2) return 0;
    float greatest = -INFINITY;
#pragma unroll
    for (int i = 0; i < perThread; ++i) {
        const int run = i * BlockTopK::warps + int(threadIdx.x) / 32;
        greatest = fmaxf(greatest, float(row[(run * (length / runs) & ~31) + threadIdx.x % 32]));
    }
    selection.start(int(rank));
    selection.offerOwn(rankKey(greatest, threadIdx.x));
    selection.finish();
    return selection.bar() >> 32 << 32;
}

/// Hands in this block's winners. True for the last block of the row, which then has everybody's offered.
__device__ bool meetOthers(BlockTopK& selection, int count, int k, RowMeeting& meeting, RankKey* keys,
                           int parts) {
    __shared__ int firstPlace;
    if (threadIdx.x == 0) firstPlace = atomicAdd(&meeting.keys, count);
    __syncthreads();
    for (int i = int(threadIdx.x); i < count; i += threads) keys[firstPlace + i] = selection.keys()[i];
    __threadfence();
    __syncthreads();
    if (!__syncthreads_or(threadIdx.x == 0 && atomicAdd(&meeting.arrivals, 1) == parts - 1)) return false;
    __threadfence();
    selection.start(k);
    selection.offerKeys(keys, __ldcg(&meeting.keys));
    return true;
}

/// Lets keys sort by index, and turns them back.
__device__ void swapHalves(RankKey* keys, int count) {
    for (int i = int(threadIdx.x); i < count; i += threads) keys[i] = keys[i] << 32 | keys[i] >> 32;
}

/// A key holds its value exactly, but for the sign of a zero and the bits of a NaN.
template <class T>
__device__ T valueIn(const T* row, RankKey key) {
    const float value = valueOf(key);
    return value == 0 || isnan(value) ? row[indexOf(key)] : T(value);
}

template <class T>
__device__ void writeRow(BlockTopK& selection, int count, const TopK& request, int row, T fillValue) {
    RankKey* keys = selection.keys();
    if (request.order == TopK::Order::ByIndex) swapHalves(keys, count);
    if (request.order != TopK::Order::Any) selection.sort(count);
    if (request.order == TopK::Order::ByIndex) swapHalves(keys, count);

    const T* input = static_cast<const T*>(request.input) + row * request.inputStride;
    for (int i = int(threadIdx.x); i < request.k; i += threads) {
        const int64_t index = i < count ? indexOf(keys[i]) : request.fillIndex;
        if (request.indexType == TopK::Index::Int64)
            static_cast<int64_t*>(request.indices)[row * request.indexStride + i] = index;
        else
            static_cast<int32_t*>(request.indices)[row * request.indexStride + i] = int32_t(index);
        if (request.values)
            static_cast<T*>(request.values)[row * request.valueStride + i] =
                i < count ? valueIn(input, keys[i]) : fillValue;
    }
}

template <class T>
__global__ __launch_bounds__(threads, 2) void topKKernel(const __grid_constant__ TopK request, T fillValue,
                                                         Workspace workspace) {
    extern __shared__ RankKey keys[];
    __shared__ BlockTopK::Scratch scratch;
    BlockTopK selection(scratch, keys, BlockTopK::capacityFor(request.k));
    const int row = int(blockIdx.x), parts = int(gridDim.y), k = request.k;
    const T* input = static_cast<const T*>(request.input) + row * request.inputStride;
    const int length = request.ends ? min(max(request.ends[row], 0), request.columns) : request.columns;

    const int partLength = ceilDiv(ceilDiv(length, parts), 64) * 64;
    const int first = min(int(blockIdx.y) * partLength, length),
              end = first + min(partLength, length - first);
    BlockTopK::prefetchTile(input, first, end);
    const RankKey guess = guessBar(selection, input, length, k);
    selection.start(k, guess);
    selection.offerValues(input, first, end);
    if (selection.sawNan()) atomicMax(workspace.nanMark, request.rows - row);
    int count = selection.finish();

    if (parts > 1) {
        if (!meetOthers(selection, count, k, workspace.meetings[row], workspace.keys + row * parts * k,
                        parts))
            return;
        count = selection.finish();
    }
    if (count < k && guess != 0) {
        selection.start(k);
        selection.offerValues(input, 0, length);
        count = selection.finish();
    }
    writeRow(selection, count, request, row, fillValue);
}

template <class T>
void launch(const TopK& request, T fillValue, const Workspace& workspace, cudaStream_t stream) {
    const size_t bytes = BlockTopK::allowKeys(topKKernel<T>, request.k);
    topKKernel<<<dim3(request.rows, partsPerRow(request)), threads, bytes, stream>>>(request, fillValue,
                                                                                     workspace);
    checkCuda(cudaGetLastError());
}

size_t zeroedBytes(const TopK& request) {
    return sizeof(RowMeeting) * (1 + (partsPerRow(request) > 1 ? request.rows : 0));
}

}  // namespace

size_t topKWorkspaceBytes(const TopK& given) {
    const TopK request = checkedRequest(given);
    const size_t parts = partsPerRow(request);
    return zeroedBytes(request) + (parts > 1 ? request.rows * parts * request.k * sizeof(RankKey) : 0);
}

void enqueueTopK(const TopK& given, void* memory, cudaStream_t stream) {
    const TopK request = checkedRequest(given);
    checkCuda(cudaMemsetAsync(memory, 0, zeroedBytes(request), stream));
    if (request.rows == 0 || request.k == 0) return;
    const Workspace workspace{static_cast<int*>(memory), static_cast<RowMeeting*>(memory) + 1,
                              reinterpret_cast<RankKey*>(static_cast<char*>(memory) + zeroedBytes(request))};
    const uint16_t fillBits = narrowFillValue(request);
    switch (request.type) {
    case TopK::Value::BFloat16:
        return launch(request, __nv_bfloat16(__nv_bfloat16_raw{fillBits}), workspace, stream);
    case TopK::Value::Float16: return launch(request, __half(__half_raw{fillBits}), workspace, stream);
    case TopK::Value::Float32: return launch(request, request.fillValue, workspace, stream);
    }
}

void awaitTopK(const TopK& request, const void* workspace, cudaStream_t stream) {
    int nanMark = 0;
    checkCuda(cudaMemcpyAsync(&nanMark, workspace, sizeof(nanMark), cudaMemcpyDeviceToHost, stream));
    checkCuda(cudaStreamSynchronize(stream));
    if (nanMark != 0 && request.nan == TopK::Nan::IsError) failNanInRow(request.rows - nanMark);
}

void topK(const TopK& request, cudaStream_t stream) {
    const DeviceBuffer<char> workspace(topKWorkspaceBytes(request), stream);
    enqueueTopK(request, workspace.data(), stream);
    awaitTopK(request, workspace.data(), stream);
}

}  // namespace framemill

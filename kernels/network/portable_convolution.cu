#include <array>
#include <utility>

#include "kernels/network/epilogue.cuh"
#include "kernels/network/portable_convolution.h"
#include "kernels/network/portable_fetcher.cuh"

namespace framemill::network::portable {
namespace {

/// One warp's part of its block's items.
template <int width, int fragments>
class Warp {
public:
    using Sums = Accumulators<width, fragments>;

    __device__ explicit Warp(const Job& job) : m_job(job) {
        const Schedule& schedule = job.schedule;
        const int warp = threadIdx.x / warpLanes;
        const int lane = threadIdx.x % warpLanes;
        m_firstPixel = warp / schedule.warpsAcross * fragments * fragmentPixels;
        m_firstColumn = warp % schedule.warpsAcross * width;
        m_weightRow = (lane / 8 % 2 * blockWidth() + m_firstColumn + lane / 16 * 8 + lane % 8) * groupBytes;
#pragma unroll
        for (int fragment = 0; fragment < fragments; ++fragment) {
            const auto [y, x] = job.tileWidth.divide(m_firstPixel + fragment * fragmentPixels + lane % 16);
            const int inBox = y < schedule.tileHeight ? y * schedule.boxWidth + x : 0;
            m_pixelRows[fragment] = inBox * schedule.pixelBytes + lane / 16 * groupBytes;
        }
    }

    __device__ __forceinline__ Sums start(const Item& item) const {
        Sums sums(m_job.epilogue, firstChannel(item));
        // Adding zero gives the sums registers of their own. Otherwise the compiler leaves some where the
        // bias was loaded, and moves them there and back in each step.
#pragma unroll
        for (int i = 0; i < fragments * width / 2; ++i) sums.sums[i / (width / 2)][i % (width / 2)] += 0.F;
        return sums;
    }

    /// Each factor is loaded for the next step as soon as this one has used it.
    __device__ __forceinline__ void multiply(Sums& sums, const FetchedChunk& chunk) const {
        uint32_t weights = chunk.weights + m_weightRow;
        uint32_t pixels[fragments][4];
        uint32_t columns[pairs][4];
        uint32_t start = 0;
        const auto beginStep = [&](int step) { start = chunk.box + chunk.chunk.stepStart(step); };
        const auto loadPixels = [&](int fragment) {
            loadMatrices(pixels[fragment],
                         swizzled(start + m_pixelRows[fragment], m_job.schedule.pixelBytes));
        };
        const auto loadColumns = [&](int pair) {
            loadMatrices(columns[pair], weights + pair * 16 * groupBytes);
        };
        const auto multiplyStep = [&](bool loadsNext) {
#pragma unroll
            for (int fragment = 0; fragment < fragments; ++fragment) {
#pragma unroll
                for (int pair = 0; pair < pairs; ++pair) {
                    multiplyAdd(&sums.sums[fragment][pair * 8], pixels[fragment], &columns[pair][0]);
                    multiplyAdd(&sums.sums[fragment][pair * 8 + 4], pixels[fragment], &columns[pair][2]);
                    if (loadsNext && fragment == fragments - 1) loadColumns(pair);
                }
                if (loadsNext) loadPixels(fragment);
            }
        };

        beginStep(0);
#pragma unroll
        for (int pair = 0; pair < pairs; ++pair) loadColumns(pair);
#pragma unroll
        for (int fragment = 0; fragment < fragments; ++fragment) loadPixels(fragment);
#pragma unroll 1
        for (int step = 1; step < chunk.stepCount; ++step) {
            beginStep(step);
            weights += m_job.schedule.stepBytes;
            multiplyStep(true);
        }
        multiplyStep(false);
    }

    __device__ __forceinline__ void finish(Sums& sums, const Item& item) const {
        // Each lane locates a pixel or two, and asks the others for those that it holds.
        constexpr int rounds = ceilDiv(fragments * fragmentPixels, warpLanes);
        const int lane = opaque(threadIdx.x % warpLanes);
        Pixel located[rounds];
#pragma unroll
        for (int round = 0; round < rounds; ++round)
            located[round] = locate(item, m_firstPixel + round * warpLanes + lane);
        sums.finish(m_job.epilogue, firstChannel(item), [&](int pixel, auto address) {
            const PixelAddress own = address(located[pixel / 4]);
            const size_t first = __shfl_sync(allLanes, own.exists ? __cvta_generic_to_global(own.first) : 0,
                                             pixel % 4 * 8 + lane / 4);
            return PixelAddress{static_cast<std::byte*>(__cvta_global_to_generic(first)), first != 0};
        });
    }

private:
    static constexpr int pairs = width / 16;

    __device__ Pixel locate(const Item& item, int inTile) const {
        const Tensor& output = m_job.epilogue.output;
        const auto [down, across] = m_job.tileWidth.divide(inTile);
        const auto [image, y] = m_job.outputRows.divide(item.y + down);
        const int x = item.x + across;
        return {image, y, x,
                down < m_job.schedule.tileHeight && image < m_job.images && y < output.height() &&
                    x < output.width()};
    }

    __device__ int blockWidth() const { return width * m_job.schedule.warpsAcross; }
    __device__ int firstChannel(const Item& item) const { return item.slice * blockWidth() + m_firstColumn; }

    const Job& m_job;
    int m_firstPixel;
    int m_firstColumn;
    uint32_t m_pixelRows[fragments];  ///< The rows that this lane names to loadMatrices.
    uint32_t m_weightRow;
};

template <int width, int fragments, int blocks>
__global__ void __launch_bounds__(threads, blocks) portableKernel(const __grid_constant__ Job job) {
    extern __shared__ __align__(lineBytes) std::byte memory[];
    Warp<width, fragments> warp(job);
    Fetcher fetcher(job, sharedAddress(memory));
    awaitPreviousKernel();
    FetchedChunk next = fetcher.fetchChunk();
    for (int index = blockIdx.x; index < job.itemCount; index += gridDim.x) {
        auto sums = warp.start(locateItem(job, index));
#pragma unroll 1
        for (int count = job.chunkCount; count > 0; --count) {
            const FetchedChunk chunk = next;
            awaitOwnCopies();
            __syncthreads();  // this chunk is there, and the place of the one before is free
            next = fetcher.fetchChunk();
            warp.multiply(sums, chunk);
        }
        warp.finish(sums, locateItem(job, opaque(index)));
    }
}

template <size_t... index>
auto listKernels(std::index_sequence<index...>) {
    return std::array{
        portableKernel<variants[index].width, variants[index].fragments, variants[index].blocks>...};
}

}  // namespace

Launch prepareLaunch(const Job& job, size_t variant, int blocks, int sharedBytes) {
    const auto kernel = listKernels(std::make_index_sequence<std::size(variants)>{})[variant];
    checkCuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                   sharedMemory().forEachOf(1)));
    return {kernel, job, dim3(blocks), threads, static_cast<size_t>(sharedBytes)};
}

}  // namespace framemill::network::portable

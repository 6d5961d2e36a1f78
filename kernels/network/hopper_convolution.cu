#include <array>
#include <utility>

#include "kernels/cuda_check.h"
#include "kernels/network/hopper_convolution.h"

#ifdef __CUDA_ARCH_FEAT_SM90_ALL
#include "kernels/network/epilogue.cuh"
#include "kernels/network/hopper_instructions.cuh"
#endif

namespace framemill::network::hopper {
namespace {

constexpr int groupThreads = 128;
constexpr int consumers = 3;  // warpgroups; one more fetches, and gives them most of its registers
constexpr int threads = (consumers + 1) * groupThreads;

#ifdef __CUDA_ARCH_FEAT_SM90_ALL

__device__ bool isCompiled = true;

constexpr int groupWarps = groupThreads / warpLanes;

struct Barriers {
    Barrier filled[maxStages];
    Barrier emptied[maxStages];
    /// A barrier tells only its last two phases apart, so warpgroups wait on the ring one after another.
    Barrier turn[consumers];
    Barrier weights;

    __device__ void initialize() {
        const int index = threadIdx.x;
        if (index < maxStages) filled[index].initialize(1);
        if (index < maxStages) emptied[index].initialize(groupWarps);
        if (index < consumers) turn[index].initialize(groupWarps);
        if (index == 0) weights.initialize(1);
        publishBarriers();
    }
};

/// A place in the ring, and the parity of the lap.
struct Cursor {
    int stage = 0;
    int parity = 0;

    __device__ void advance(int count, int stages) {
        for (stage += count; stage >= stages; stage -= stages) parity ^= 1;
    }
};

struct TilePlace {
    int image;
    int y;
    int x;
};

template <int width, int patches>
class Block {
public:
    __device__ Block(const Job& job, Barriers& barriers, uint32_t memory)
        : m_job(job),
          m_schedule(job.schedule),
          m_barriers(barriers),
          m_ring(ceilDiv(memory, stageAlignment) * stageAlignment),
          m_slice(blockIdx.x % m_schedule.slices),
          m_firstTile(blockIdx.x / m_schedule.slices),
          m_tileStride(gridDim.x / m_schedule.slices) {}

    /// For one thread. Weights depend on no other kernel, so they are asked for before the wait.
    __device__ __forceinline__ void produce() const {
        const Tile& tile = m_schedule.tile;
        const int weightBytes = m_schedule.stepCount * stepBytes;
        const auto* weights = reinterpret_cast<const std::byte*>(m_job.weights) + m_slice * weightBytes;
        if (!m_schedule.streamsWeights) {
            m_barriers.weights.arriveExpecting(weightBytes);
            fetchBytes(residentWeights(), weights, weightBytes, m_barriers.weights);
        }
        for (int map = 0; map <= m_schedule.boxes[m_schedule.boxCount - 1].map; ++map)
            prefetchMap(m_job.maps[map]);
        awaitPreviousKernel();

        Cursor cursor;
        for (int index = m_firstTile; index < m_job.tileCount; index += m_tileStride) {
            const TilePlace place = locateTile(index);
            for (int next = 0; next < m_schedule.boxCount; ++next) {
                const Box box = m_schedule.boxes[next];
                const int streamed =
                    m_schedule.streamsWeights ? (box.endStep - box.firstStep) * stepBytes : 0;
                Barrier& filled = m_barriers.filled[cursor.stage];
                m_barriers.emptied[cursor.stage].wait(cursor.parity ^ 1);
                filled.arriveExpecting(tile.boxWidth * tile.boxHeight * box.pixelBytes + streamed);
                fetchBox(stage(cursor), m_job.maps[box.map], box.firstChannel, place.x - m_schedule.haloX,
                         place.y - m_schedule.haloY, place.image, filled);
                if (streamed > 0)
                    fetchBytes(stage(cursor) + m_schedule.boxBytes, weights + box.firstStep * stepBytes,
                               streamed, filled);
                cursor.advance(1, m_schedule.stages);
            }
        }
    }

    /// For all threads of a warpgroup.
    __device__ __forceinline__ void consume(int consumer) const {
        uint32_t pixels[2 * patches];
#pragma unroll
        for (int pixel = 0; pixel < 2 * patches; ++pixel) pixels[pixel] = locateInTile(pixel);
        awaitPreviousKernel();
        if (!m_schedule.streamsWeights) m_barriers.weights.wait(0);

        Cursor cursor;
        cursor.advance(consumer * m_schedule.boxCount, m_schedule.stages);
        int turnParity = consumer == 0 ? 1 : 0;
        const Tensor& output = m_job.epilogue.output;
        for (int index = m_firstTile + consumer * m_tileStride; index < m_job.tileCount;
             index += consumers * m_tileStride) {
            Accumulators<width, patches> accumulators(m_job.epilogue, m_slice * width);
            const TilePlace place = locateTile(index);
            m_barriers.turn[consumer].wait(turnParity);
            turnParity ^= 1;
            multiply(accumulators.sums, cursor, m_barriers.turn[(consumer + 1) % consumers]);
            cursor.advance((consumers - 1) * m_schedule.boxCount, m_schedule.stages);

            const int rows = min(m_schedule.tile.height, output.height() - place.y);
            const int columns = min(m_schedule.tile.width, output.width() - place.x);
            accumulators.finish(m_job.epilogue, m_slice * width, [&](int pixel, auto address) {
                const int y = pixels[pixel] >> 16;
                const int x = pixels[pixel] & 0xFFFF;
                return address(Pixel{place.image, place.y + y, place.x + x, y < rows && x < columns});
            });
        }
    }

private:
    static constexpr int stepBytes = width * stepDepth * sizeof(Half);

    __device__ uint32_t stage(Cursor cursor) const { return m_ring + cursor.stage * m_schedule.stageBytes; }
    __device__ uint32_t residentWeights() const { return m_ring + m_schedule.stages * m_schedule.stageBytes; }

    __device__ TilePlace locateTile(int index) const {
        const unsigned ordered = m_job.direction == Direction::Forwards ? index : m_job.tileCount - 1 - index;
        const unsigned inImage = ordered % m_job.tilesPerImage;
        return {static_cast<int>(ordered / m_job.tilesPerImage),
                static_cast<int>(inImage / m_job.tilesAcross) * m_schedule.tile.height,
                static_cast<int>(inImage % m_job.tilesAcross) * m_schedule.tile.width};
    }

    /// One of the thread's pixels, as y << 16 | x.
    __device__ uint32_t locateInTile(int pixel) const {
        const Tile& tile = m_schedule.tile;
        const unsigned run = threadIdx.x % groupThreads / warpLanes * 2 + pixel % 2;
        const unsigned inBox =
            tile.patchStarts[pixel / 2] + run * tile.runStride + threadIdx.x % warpLanes / 4;
        return inBox / tile.boxWidth << 16 | inBox % tile.boxWidth;
    }

    __device__ static void arriveForWarp(Barrier& barrier) {
        if (threadIdx.x % warpLanes == 0) barrier.arrive();
    }

    /// Takes one tile's boxes from the ring. A stage is given back once the next one's products are queued.
    __device__ __forceinline__ void multiply(float (&sums)[patches][width / 2], Cursor& cursor,
                                             Barrier& nextTurn) const {
        const Tile& tile = m_schedule.tile;
        int previousStage = 0;
        uint32_t stepStart = m_schedule.stepStarts[0];  // read a step ahead, to hide the latency
        pinSums(sums);
        for (int next = 0; next < m_schedule.boxCount; ++next) {
            const Box box = m_schedule.boxes[next];
            const Descriptor pixels =
                Descriptor::swizzled(stage(cursor), box.pixelBytes, tile.runStride * box.pixelBytes);
            Descriptor weights =
                Descriptor::plain(m_schedule.streamsWeights ? stage(cursor) + m_schedule.boxBytes
                                                            : residentWeights() + box.firstStep * stepBytes,
                                  width);
            m_barriers.filled[cursor.stage].wait(cursor.parity);
            if (next == m_schedule.boxCount - 1) arriveForWarp(nextTurn);

            int step = box.firstStep;
#pragma unroll 1
            do {
                const Descriptor shifted = pixels.advanced(stepStart);
                stepStart = m_schedule.stepStarts[step + 1];
                beginProducts();
#pragma unroll
                for (int patch = 0; patch < patches; ++patch)
                    startProduct(sums[patch],
                                 shifted.advanced(tile.patchStarts[patch] * (box.pixelBytes / 16)), weights);
                commitProducts();
                weights = weights.advanced(stepBytes / 16);
            } while (++step < box.endStep);
            awaitProducts<1>();
            if (next > 0) arriveForWarp(m_barriers.emptied[previousStage]);
            previousStage = cursor.stage;
            cursor.advance(1, m_schedule.stages);
        }
        awaitProducts<0>();
        pinSums(sums);
        arriveForWarp(m_barriers.emptied[previousStage]);
    }

    const Job& m_job;
    const Schedule& m_schedule;
    Barriers& m_barriers;
    uint32_t m_ring;
    int m_slice;
    int m_firstTile;
    int m_tileStride;
};

template <int width, int patches>
__global__ void __launch_bounds__(threads, 1) hopperKernel(const __grid_constant__ Job job) {
    extern __shared__ std::byte memory[];
    __shared__ Barriers barriers;
    barriers.initialize();
    __syncthreads();
    const Block<width, patches> block(job, barriers, sharedAddress(memory));
    // The shuffle tells the compiler that the whole warp agrees, which keeps descriptors in uniform
    // registers.
    const int warpgroup = __shfl_sync(allLanes, threadIdx.x / groupThreads, 0);
    if (warpgroup < consumers) {
        asm volatile("setmaxnreg.inc.sync.aligned.u32 160;");
        block.consume(warpgroup);
    } else {
        asm volatile("setmaxnreg.dec.sync.aligned.u32 32;");
        if (threadIdx.x % groupThreads == 0) block.produce();
    }
}

#else

__device__ bool isCompiled = false;

template <int width, int patches>
__global__ void __launch_bounds__(threads, 1) hopperKernel(const __grid_constant__ Job /*job*/) {}

#endif

template <size_t... index>
auto listKernels(std::index_sequence<index...>) {
    return std::array{hopperKernel<variants[index].width, variants[index].patches>...};
}

}  // namespace

bool isAvailable() {
    static const bool available = [] {
        bool compiled = false;
        checkCuda(cudaMemcpyFromSymbol(&compiled, isCompiled, sizeof compiled));
        return compiled;
    }();
    return available;
}

Launch prepareLaunch(const Job& job, size_t variant, int blocks, int sharedBytes) {
    const auto kernel = listKernels(std::make_index_sequence<std::size(variants)>{})[variant];
    checkCuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, sharedBytesLimit));
    return {kernel, job, dim3(blocks), threads, static_cast<size_t>(sharedBytes)};
}

}  // namespace framemill::network::hopper

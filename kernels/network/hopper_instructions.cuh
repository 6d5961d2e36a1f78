#pragma once

// Hopper's barriers, copy engine and warpgroup products. Addresses are in shared memory.

#include <cuda.h>

#include "kernels/network/device.cuh"

namespace framemill::network::hopper {

/// An mbarrier: a phase ends when all arrivals, and all bytes announced with them, have come.
struct Barrier {
    uint64_t state;

    __device__ void initialize(int arrivals) {
        asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(sharedAddress(this)), "r"(arrivals)
                     : "memory");
    }
    __device__ void arrive() {
        asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(sharedAddress(this)) : "memory");
    }
    __device__ void arriveExpecting(int bytes) {
        asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(sharedAddress(this)),
                     "r"(bytes)
                     : "memory");
    }
    /// Waits for the end of the phase of this parity. At first, that of parity 1 counts as over.
    __device__ void wait(int parity) {
        asm volatile(
            "{ .reg .pred over;\n"
            "again: mbarrier.try_wait.parity.shared::cta.b64 over, [%0], %1;\n"
            "@!over bra again; }" ::"r"(sharedAddress(this)),
            "r"(parity)
            : "memory");
    }
};

__device__ __forceinline__ void publishBarriers() {
    asm volatile("fence.mbarrier_init.release.cluster;" ::: "memory");
}

__device__ __forceinline__ void fetchBytes(uint32_t target, const void* source, int bytes, Barrier& barrier) {
    asm volatile(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::"r"(
            target),
        "l"(source), "r"(bytes), "r"(sharedAddress(&barrier))
        : "memory");
}

__device__ __forceinline__ void fetchBox(uint32_t target, const CUtensorMap& map, int channel, int x, int y,
                                         int image, Barrier& barrier) {
    asm volatile(
        "cp.async.bulk.tensor.4d.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1, {%2, %3, %4, "
        "%5}], [%6];" ::"r"(target),
        "l"(&map), "r"(channel), "r"(x), "r"(y), "r"(image), "r"(sharedAddress(&barrier))
        : "memory");
}

__device__ __forceinline__ void prefetchMap(const CUtensorMap& map) {
    asm volatile("prefetch.tensormap [%0];" ::"l"(&map) : "memory");
}

/// Tells wgmma where a factor is. Its rows come in runs of eight.
struct Descriptor {
    uint32_t low;
    uint32_t high;

    /// Rows of 32, 64 or 128 bytes, swizzled as the copy engine leaves them. The swizzle is a function of
    /// the address alone, so a factor may begin at any row.
    __device__ static Descriptor swizzled(uint32_t address, uint32_t rowBytes, uint32_t runStrideBytes) {
        const uint32_t mode = 3 - rowBytes / 64;
        return {address >> 4 | 1U << 16, runStrideBytes >> 4 | mode << 30};
    }
    /// Rows of 16 bytes: first all of the depth's first half, then all of its second.
    __device__ static Descriptor plain(uint32_t address, uint32_t rows) {
        return {address >> 4 | rows << 16, 8};
    }

    __device__ Descriptor advanced(uint32_t unitsOf16Bytes) const { return {low + unitsOf16Bytes, high}; }
    __device__ uint64_t bits() const { return uint64_t{high} << 32 | low; }
};

__device__ __forceinline__ void beginProducts() {
    asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

__device__ __forceinline__ void commitProducts() {
    asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

/// Waits for all but the last `pending` commits.
template <int pending>
__device__ __forceinline__ void awaitProducts() {
    asm volatile("wgmma.wait_group.sync.aligned %0;" ::"n"(pending) : "memory");
}

/// Keeps the compiler from moving uses of the sums across a begin or an await.
template <int patches, int count>
__device__ __forceinline__ void pinSums(float (&sums)[patches][count]) {
#pragma unroll
    for (int i = 0; i < patches * count; ++i) asm volatile("" : "+f"(sums[i / count][i % count])::"memory");
}

// The instruction lists its registers one by one, so each width is spelt out.
// clang-format off
#define FM_SUMS_8(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3]), \
                     "+f"(sums[i + 4]), "+f"(sums[i + 5]), "+f"(sums[i + 6]), "+f"(sums[i + 7])
#define FM_SUMS_16(i) FM_SUMS_8(i), FM_SUMS_8(i + 8)
#define FM_SUMS_32(i) FM_SUMS_16(i), FM_SUMS_16(i + 16)
#define FM_NAMES_8 "%0, %1, %2, %3, %4, %5, %6, %7"
#define FM_NAMES_16 FM_NAMES_8 ", %8, %9, %10, %11, %12, %13, %14, %15"
#define FM_NAMES_32 FM_NAMES_16 ", %16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31"
#define FM_NAMES_40 FM_NAMES_32 ", %32, %33, %34, %35, %36, %37, %38, %39"
#define FM_NAMES_64 FM_NAMES_40 ", %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51, %52, %53, %54, %55" \
                                ", %56, %57, %58, %59, %60, %61, %62, %63"

/// Starts sums (64 x width) += left (64 x 16) times right (16 x width), for a warpgroup.
#define FM_DEFINE_PRODUCT(width, names, factors, ...)                                                        \
    __device__ __forceinline__ void startProduct(float (&sums)[width / 2], Descriptor left, Descriptor right) { \
        asm volatile("wgmma.mma_async.sync.aligned.m64n" #width "k16.f32.f16.f16 {" names "}, " factors      \
                     ", 1, 1, 1, 0, 0;" : __VA_ARGS__ : "l"(left.bits()), "l"(right.bits()));                \
    }
FM_DEFINE_PRODUCT(16, FM_NAMES_8, "%8, %9", FM_SUMS_8(0))
FM_DEFINE_PRODUCT(32, FM_NAMES_16, "%16, %17", FM_SUMS_16(0))
FM_DEFINE_PRODUCT(64, FM_NAMES_32, "%32, %33", FM_SUMS_32(0))
FM_DEFINE_PRODUCT(80, FM_NAMES_40, "%40, %41", FM_SUMS_32(0), FM_SUMS_8(32))
FM_DEFINE_PRODUCT(128, FM_NAMES_64, "%64, %65", FM_SUMS_32(0), FM_SUMS_32(32))
// clang-format on

}  // namespace framemill::network::hopper

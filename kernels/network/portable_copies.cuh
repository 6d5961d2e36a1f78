#pragma once

// Copies to shared memory, which run beside the arithmetic from Ampere on.

#include "kernels/network/device.cuh"

namespace framemill::network::portable {

constexpr int groupBytes = channelGroup * sizeof(Half);
constexpr int warpBytes = warpLanes * groupBytes;

/// Of a group of channels. What follows the first `bytes` arrives as zeros; with none, nothing is read.
struct Copy {
    uint32_t target;
    const std::byte* source;
    int bytes;
};

#if __CUDA_ARCH__ >= 800

/// Starts those whose target lies before `end`. It costs less if each takes a `whole` group or nothing.
template <bool whole, int count>
__device__ __forceinline__ void startCopies(const Copy (&copies)[count], uint32_t end) {
#pragma unroll
    for (const auto [target, source, bytes] : copies) {
        if constexpr (whole)
            asm volatile(
                "{ .reg .pred wanted, zero; setp.lt.u32 wanted, %0, %3; setp.eq.u32 zero, %2, 0;"
                "@wanted cp.async.cg.shared.global.L2::128B [%0], [%1], 16, zero; }" ::"r"(target),
                "l"(source), "r"(bytes), "r"(end)
                : "memory");
        else if (target < end)
            asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;" ::"r"(target), "l"(source),
                         "r"(bytes)
                         : "memory");
    }
}

__device__ __forceinline__ void awaitOwnCopies() {
    asm volatile("cp.async.wait_all;" ::: "memory");
}

#else

/// Turing copies through registers, and waits for all the loads at once. With branches in place of the
/// predicates, the compiler takes many minutes.
template <bool whole, int count>
__device__ __forceinline__ void startCopies(const Copy (&copies)[count], uint32_t end) {
    uint4 groups[count] = {};
#pragma unroll
    for (int i = 0; i < count; ++i) {
        asm volatile(
            "{ .reg .pred wanted; setp.lt.u32 wanted, %4, %7; setp.ne.and.u32 wanted, %6, 0, wanted;"
            "@wanted ld.global.cg.v4.b32 {%0, %1, %2, %3}, [%5]; }"
            : "+r"(groups[i].x), "+r"(groups[i].y), "+r"(groups[i].z), "+r"(groups[i].w)
            : "r"(copies[i].target), "l"(copies[i].source), "r"(copies[i].bytes), "r"(end)
            : "memory");
    }
#pragma unroll
    for (int i = 0; i < count; ++i) {
        const auto kept = [&](uint32_t word, int byte) {
            return whole ? word : word & __funnelshift_lc(~0U, 0, 8 * max(copies[i].bytes - byte, 0));
        };
        asm volatile(
            "{ .reg .pred wanted; setp.lt.u32 wanted, %0, %1;"
            "@wanted st.shared.v4.b32 [%0], {%2, %3, %4, %5}; }" ::"r"(copies[i].target),
            "r"(end), "r"(kept(groups[i].x, 0)), "r"(kept(groups[i].y, 4)), "r"(kept(groups[i].z, 8)),
            "r"(kept(groups[i].w, 12))
            : "memory");
    }
}

__device__ __forceinline__ void awaitOwnCopies() {}

#endif

}  // namespace framemill::network::portable

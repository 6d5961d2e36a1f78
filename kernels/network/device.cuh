#pragma once

// Device-side building blocks that several of a network's kernels share.

#include "kernels/cuda_check.h"
#include "kernels/network/operations.h"

namespace framemill::network {

constexpr int warpLanes = 32;
constexpr unsigned allLanes = 0xFFFFFFFFU;

/// The argument of a kernel that needs nothing but its operation. The grid's y is the image.
template <class Operation>
struct Job {
    Operation operation;
    Operands operands;
};

/// In a LaunchGraph a kernel starts while its predecessor still runs, which hides the launch. Every
/// thread calls this before it touches an activation.
__device__ __forceinline__ void awaitPreviousKernel() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.launch_dependents;");
    asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

__device__ __forceinline__ int globalThread() {
    return blockIdx.x * blockDim.x + threadIdx.x;
}

__device__ __forceinline__ uint32_t sharedAddress(const void* pointer) {
    return static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
}

/// Keeps the compiler from working out early, and holding in registers, what follows from the value.
__device__ __forceinline__ int opaque(int value) {
    asm volatile("" : "+r"(value));
    return value;
}

/// FP16 values that are read and written with one instruction.
template <int count>
struct alignas(2 * count) Halves {
    using Bits = std::conditional_t<count == channelGroup, uint4, uint2>;
    __half2 pairs[count / 2];

    __device__ static Halves load(const Half* address) {
        Halves halves;
        *reinterpret_cast<Bits*>(&halves) = *reinterpret_cast<const Bits*>(address);
        return halves;
    }
    __device__ void store(Half* address) const {
        *reinterpret_cast<Bits*>(address) = *reinterpret_cast<const Bits*>(this);
    }
    /// Without the branch that the compiler would put around it, and around the making of the values.
    __device__ void storeIf(bool wanted, Half* address) const {
        const auto* words = reinterpret_cast<const uint32_t*>(this);
        if constexpr (count == channelGroup)
            asm volatile(
                "{ .reg .pred p; setp.ne.b32 p, %0, 0; @p st.global.v4.b32 [%1], {%2, %3, %4, %5}; }" ::"r"(
                    int{wanted}),
                "l"(address), "r"(words[0]), "r"(words[1]), "r"(words[2]), "r"(words[3]));
        else
            asm volatile("{ .reg .pred p; setp.ne.b32 p, %0, 0; @p st.global.v2.b32 [%1], {%2, %3}; }" ::"r"(
                             int{wanted}),
                         "l"(address), "r"(words[0]), "r"(words[1]));
    }
    __device__ float operator[](int index) const {
        return index % 2 == 0 ? __low2float(pairs[index / 2]) : __high2float(pairs[index / 2]);
    }
};

using Group = Halves<channelGroup>;

/// A group of neighbouring elements of an FP16 or FP32 tensor that has grouped rows, or of one whose rows
/// repeat a single element.
struct FloatGroup {
    float values[channelGroup];

    __device__ static FloatGroup load(const Tensor& tensor, int image, int offset) {
        FloatGroup group;
        if (tensor.strides[tensor.rank - 1] == 0) {
            const float value = tensor.load(image, offset);
#pragma unroll
            for (float& element : group.values) element = value;
        } else if (tensor.type == DataType::Float16) {
            const Group halves = Group::load(tensor.elements<Half>(image) + offset);
#pragma unroll
            for (int i = 0; i < channelGroup; ++i) group.values[i] = halves[i];
        } else {
            const auto* source = reinterpret_cast<const float4*>(tensor.elements<float>(image) + offset);
            const float4 low = source[0];
            const float4 high = source[1];
            group = {low.x, low.y, low.z, low.w, high.x, high.y, high.z, high.w};
        }
        return group;
    }

    __device__ void store(const Tensor& tensor, int image, int offset) const {
        if (tensor.type == DataType::Float16) {
            Group halves;
#pragma unroll
            for (int i = 0; i < channelGroup; i += 2)
                halves.pairs[i / 2] = __floats2half2_rn(values[i], values[i + 1]);
            return halves.store(tensor.elements<Half>(image) + offset);
        }
        auto* target = reinterpret_cast<float4*>(tensor.elements<float>(image) + offset);
        target[0] = {values[0], values[1], values[2], values[3]};
        target[1] = {values[4], values[5], values[6], values[7]};
    }

    /// Whether the operation's output can be stored, and its inputs loaded, like this.
    static bool suits(const Operands& operands) {
        bool suited = operands.output.type != DataType::Int32 && hasGroupedRows(operands.output);
        for (int index = 0; suited && index < operands.inputCount; ++index) {
            const Tensor& input = operands.inputs[index];
            suited = input.type != DataType::Int32 &&
                     (hasGroupedRows(input) || input.strides[input.rank - 1] == 0);
        }
        return suited;
    }
};

/// Loads four 8x8 FP16 matrices; lane i gives the address of row i % 8 of matrix i / 8.
__device__ __forceinline__ void loadMatrices(uint32_t (&fragments)[4], uint32_t row) {
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(fragments[0]), "=r"(fragments[1]), "=r"(fragments[2]), "=r"(fragments[3])
                 : "r"(row)
                 : "memory");
}

/// sums (16x8) += left (16x16) times right (16x8), on a warp's tensor cores.
__device__ __forceinline__ void multiplyAdd(float* sums, const uint32_t* left, const uint32_t* right) {
#if __CUDA_ARCH__ >= 800
    asm volatile(
        "mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, "
        "{%0, %1, %2, %3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(left[0]), "r"(left[1]), "r"(left[2]), "r"(left[3]), "r"(right[0]), "r"(right[1]));
#else
#pragma unroll
    for (int half = 0; half < 2; ++half) {
        asm("mma.sync.aligned.m16n8k8.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5}, {%6}, "
            "{%0, %1, %2, %3};"
            : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
            : "r"(left[2 * half]), "r"(left[2 * half + 1]), "r"(right[half]));
    }
#endif
}

/// Adds to a warp's sums, `tiles` times 16 rows by `columns`, a product of depth 16. Both factors are
/// in shared memory with their depth innermost, `pitch` elements from row to row.
template <int tiles, int columns, int pitch>
__device__ __forceinline__ void multiplyAddTiles(float (&sums)[tiles][columns / 2], const Half* left,
                                                 const Half* right) {
    const int lane = threadIdx.x % warpLanes;
    uint32_t rows[tiles][4];
#pragma unroll
    for (int tile = 0; tile < tiles; ++tile)
        loadMatrices(rows[tile], sharedAddress(left + (tile * 16 + lane % 16) * pitch + lane / 16 * 8));
#pragma unroll
    for (int column = 0; column < columns; column += 16) {
        uint32_t pair[4];
        loadMatrices(pair,
                     sharedAddress(right + (column + lane / 16 * 8 + lane % 8) * pitch + lane / 8 % 2 * 8));
#pragma unroll
        for (int tile = 0; tile < tiles; ++tile) {
            multiplyAdd(&sums[tile][column / 2], rows[tile], &pair[0]);
            multiplyAdd(&sums[tile][column / 2 + 4], rows[tile], &pair[2]);
        }
    }
}

}  // namespace framemill::network

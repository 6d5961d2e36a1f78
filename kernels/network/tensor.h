#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <type_traits>

#ifdef __CUDACC__
#include <cuda_fp16.h>
#endif

#include "kernels/host_device.h"

namespace framemill::network {

#ifdef __CUDACC__
using Half = __half;
#else
using Half = _Float16;
#endif

/// Integers of every width, and booleans, are held as Int32.
enum class DataType : uint8_t { Float16, Float32, Int32 };

FM_INLINE constexpr int byteSize(DataType type) {
    return type == DataType::Float16 ? 2 : 4;
}

/// A GPU saturates what does not fit into an integer, and takes NaN for 0. C++ leaves both undefined.
template <class To, class From>
FM_INLINE To castAsOnGpu(From value) {
#ifndef __CUDACC__
    if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
        using Limits = std::numeric_limits<To>;
        if (std::isnan(value)) return 0;
        if (value <= From(Limits::min())) return Limits::min();
        if (value >= From(Limits::max())) return Limits::max();
    }
#endif
    return static_cast<To>(value);
}

constexpr int maxRank = 6;
constexpr int maxInputs = 9;

/// FP16 channels in 16 bytes, the unit in which the fast kernels move them.
constexpr int channelGroup = 8;

/// The axes of a feature map.
enum MapAxis : uint8_t { ChannelAxis = 1, RowAxis = 2, ColumnAxis = 3 };

// NOLINTBEGIN(modernize-avoid-c-arrays): std::array cannot be indexed in device code.

/// Borrowed memory, of the host or the device, that holds one strided tensor for each image of a
/// batch. The shape is that of one image's tensor.
struct Tensor {
    std::byte* data = nullptr;
    int64_t imageBytes = 0;  ///< From one image to the next; 0 for a constant.
    DataType type = DataType::Float32;
    int rank = 0;
    int shape[maxRank] = {};
    int strides[maxRank] = {};  ///< In elements; 0 repeats an element.

    FM_INLINE int count() const {
        int product = 1;
        for (int axis = 0; axis < rank; ++axis) product *= shape[axis];
        return product;
    }

    template <class T>
    FM_INLINE T* elements(int image) const {
        return reinterpret_cast<T*>(data + image * imageBytes);
    }

    template <class T = float>
    FM_INLINE T load(int image, int offset) const {
        if (type == DataType::Int32) return static_cast<T>(elements<int32_t>(image)[offset]);
        if (type == DataType::Float32) return castAsOnGpu<T>(elements<float>(image)[offset]);
        return castAsOnGpu<T>(static_cast<float>(elements<Half>(image)[offset]));
    }

    template <class T>
    FM_INLINE void store(int image, int offset, T value) const {
        if (type == DataType::Int32)
            elements<int32_t>(image)[offset] = castAsOnGpu<int32_t>(value);
        else if (type == DataType::Float32)
            elements<float>(image)[offset] = static_cast<float>(value);
        else
            elements<Half>(image)[offset] = static_cast<Half>(static_cast<float>(value));
    }

    /// Of a feature map, [1,C,H,W].
    FM_INLINE int channels() const { return shape[ChannelAxis]; }
    FM_INLINE int height() const { return shape[RowAxis]; }
    FM_INLINE int width() const { return shape[ColumnAxis]; }
    FM_INLINE int offset(int channel, int y, int x) const {
        return channel * strides[ChannelAxis] + y * strides[RowAxis] + x * strides[ColumnAxis];
    }
    FM_INLINE bool contains(int y, int x) const { return y >= 0 && y < height() && x >= 0 && x < width(); }
};

/// What one operation reads and writes.
struct Operands {
    Tensor inputs[maxInputs];
    int inputCount = 0;
    Tensor output;
};

// NOLINTEND(modernize-avoid-c-arrays)

/// Whether a feature map is FP16 with each pixel's channels side by side, from a multiple of 16
/// bytes. The number of channels may be any.
inline bool isPacked(const Tensor& map) {
    constexpr int alignment = 16;
    return map.type == DataType::Float16 && map.rank == 4 &&
           (map.channels() == 1 || map.strides[ChannelAxis] == 1) &&
           map.strides[RowAxis] % channelGroup == 0 && map.strides[ColumnAxis] % channelGroup == 0 &&
           reinterpret_cast<uintptr_t>(map.data) % alignment == 0 && map.imageBytes % alignment == 0;
}

/// Whether it is packed and can also be read and written in whole groups of channels.
inline bool hasWholeGroups(const Tensor& map) {
    return isPacked(map) && map.channels() % channelGroup == 0;
}

/// Whether the last axis is dense, and can be moved in whole groups of 16 bytes or more.
inline bool hasGroupedRows(const Tensor& tensor) {
    constexpr int alignment = 16;
    const int last = tensor.rank - 1;
    bool grouped = last >= 0 && tensor.strides[last] == 1 && tensor.shape[last] % channelGroup == 0 &&
                   tensor.imageBytes % alignment == 0 &&
                   reinterpret_cast<uintptr_t>(tensor.data) % alignment == 0;
    for (int axis = 0; axis < last; ++axis)
        grouped = grouped && tensor.strides[axis] * byteSize(tensor.type) % alignment == 0;
    return grouped;
}

}  // namespace framemill::network

#pragma once

#include <bit>
#include <cstdint>

#include "kernels/host_device.h"

namespace framemill {

FM_HOST_DEVICE inline float halfToFloat(uint16_t bits) {
#ifdef __CUDA_ARCH__
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(bits));
    return value;
#else
    const uint32_t shifted = uint32_t(bits & 0x7FFF) << 13;
    const float magnitude = (bits & 0x7C00) == 0x7C00 ? std::bit_cast<float>(shifted | 0x7F800000)
                                                      : std::bit_cast<float>(shifted) * 0x1p112F;
    return bits & 0x8000 ? -magnitude : magnitude;
#endif
}

/// One borrowed FP32 or FP16 matrix for each image of a batch. Strides count elements.
struct MatrixView {
    const void* data = nullptr;
    bool isHalf = false;
    int rows = 0;
    int columns = 0;
    int64_t imageStride = 0;
    int64_t rowStride = 0;
    int64_t columnStride = 0;
    int64_t offset = 0;

    FM_HOST_DEVICE float at(int image, int row, int column) const {
        const int64_t index = offset + image * imageStride + row * rowStride + column * columnStride;
        return isHalf ? halfToFloat(static_cast<const uint16_t*>(data)[index])
                      : static_cast<const float*>(data)[index];
    }

    MatrixView columnRange(int first, int count) const {
        return {data,        isHalf,    rows,         count,
                imageStride, rowStride, columnStride, offset + first * columnStride};
    }
    MatrixView transposed() const {
        return {data, isHalf, columns, rows, imageStride, columnStride, rowStride, offset};
    }
};

}  // namespace framemill

#pragma once

// Operations whose output elements are independent. `computeElement` makes the element of one image
// with the given index: a kernel calls it from a thread for each, its CPU twin from a loop.

#include "kernels/network/scalar_functions.h"

namespace framemill::network {

/// Where the element with a row-major index lies in the output and in the first inputs.
struct Offsets {
    int output = 0;
    int first = 0;
    int second = 0;
    int third = 0;
};

/// Counts through the first `rank` axes of the output.
FM_INLINE Offsets locate(const Operands& operands, int rank, int index) {
    Offsets offsets;
    // Counting down from `rank` instead makes nvcc 13.0 read the wrong extents in some kernels.
#ifdef __CUDA_ARCH__
#pragma unroll
#endif
    for (int axis = maxRank - 1; axis >= 0; --axis) {
        if (axis >= rank) continue;
        const int outer = axis == 0 ? 0 : index / operands.output.shape[axis];
        const int position = index - outer * operands.output.shape[axis];
        index = outer;
        offsets.output += position * operands.output.strides[axis];
        offsets.first += position * operands.inputs[0].strides[axis];
        offsets.second += position * operands.inputs[1].strides[axis];
        offsets.third += position * operands.inputs[2].strides[axis];
    }
    return offsets;
}

/// A place in [B,C,H,W]. Channels count fastest, as they usually lie side by side.
struct MapPosition {
    int batch;
    int channel;
    int y;
    int x;

    FM_INLINE MapPosition(const Tensor& map, int index)
        : batch(index / map.channels() / map.width() / map.height()),
          channel(index % map.channels()),
          y(index / map.channels() / map.width() % map.height()),
          x(index / map.channels() % map.width()) {}

    /// Of this batch and channel, at another pixel.
    FM_INLINE int offset(const Tensor& map, int row, int column) const {
        return batch * map.strides[0] + map.offset(channel, row, column);
    }
    FM_INLINE int offset(const Tensor& map) const { return offset(map, y, x); }
};

template <class T>
FM_INLINE T loadIfPresent(const Operands& operands, int input, int image, int offset) {
    return input < operands.inputCount ? operands.inputs[input].load<T>(image, offset) : T{};
}

FM_INLINE void computeElement(const Elementwise& operation, const Operands& operands, int image, int index) {
    const Offsets at = locate(operands, operands.output.rank, index);
    bool integers = true;
    for (int input = 0; input < operands.inputCount; ++input)
        integers = integers && operands.inputs[input].type == DataType::Int32;
    if (integers) {
        const int64_t result = applyToIntegers(operation, operands.inputs[0].load<int>(image, at.first),
                                               loadIfPresent<int>(operands, 1, image, at.second),
                                               loadIfPresent<int>(operands, 2, image, at.third));
        operands.output.store(image, at.output, clip<int64_t>(result, INT32_MIN, INT32_MAX));
    } else {
        operands.output.store(image, at.output,
                              apply(operation, operands.inputs[0].load(image, at.first),
                                    loadIfPresent<float>(operands, 1, image, at.second),
                                    loadIfPresent<float>(operands, 2, image, at.third)));
    }
}

FM_INLINE void computeElement(const Gather& gather, const Operands& operands, int image, int index) {
    const Offsets at = locate(operands, operands.output.rank, index);
    const Tensor& data = operands.inputs[0];
    const int wanted = operands.inputs[1].load<int>(image, at.second);
    const int chosen = clip(wanted < 0 ? wanted + gather.extent : wanted, 0, gather.extent - 1);
    const int source = at.first + chosen * gather.stride;
    if (data.type == DataType::Int32)
        operands.output.store(image, at.output, data.load<int>(image, source));
    else
        operands.output.store(image, at.output, data.load(image, source));
}

FM_INLINE void computeElement(const Pool& pool, const Operands& operands, int image, int index) {
    const Tensor& input = operands.inputs[0];
    const MapPosition at(operands.output, index);
    float result = pool.average ? 0 : -INFINITY;
    int count = 0;
    for (int tapY = 0; tapY < pool.window.y.size; ++tapY) {
        for (int tapX = 0; tapX < pool.window.x.size; ++tapX) {
            const int y = pool.window.y.source(at.y, tapY);
            const int x = pool.window.x.source(at.x, tapX);
            if (!input.contains(y, x)) continue;
            const float value = input.load(image, at.offset(input, y, x));
            result = pool.average ? result + value : maximum(result, value);
            ++count;
        }
    }
    if (pool.average) result /= static_cast<float>(pool.countsPadding ? pool.window.taps() : count);
    operands.output.store(image, at.offset(operands.output), result);
}

/// The weight of a pixel at `distance` from the sampled point.
FM_INLINE float interpolationWeight(const Resize& resize, float distance) {
    if (resize.interpolation == Interpolation::Nearest) return 1;
    const float d = fabsf(distance);
    if (resize.interpolation == Interpolation::Linear) return 1 - d;
    const float a = resize.cubicCoefficient;
    return d <= 1 ? ((a + 2) * d - (a + 3)) * d * d + 1 : a * (((d - 5) * d + 8) * d - 4);
}

FM_INLINE void computeElement(const Resize& resize, const Operands& operands, int image, int index) {
    const Tensor& input = operands.inputs[0];
    const MapPosition at(operands.output, index);
    const float sourceY = static_cast<float>(at.y) * resize.scaleY + resize.shiftY;
    const float sourceX = static_cast<float>(at.x) * resize.scaleX + resize.shiftX;
    const int taps = 1 << static_cast<int>(resize.interpolation);
    const int top = static_cast<int>(floorf(sourceY)) - (taps - 1) / 2;
    const int left = static_cast<int>(floorf(sourceX)) - (taps - 1) / 2;
    float sum = 0;
    for (int y = top; y < top + taps; ++y) {
        for (int x = left; x < left + taps; ++x) {
            const int offset =
                at.offset(input, clip(y, 0, input.height() - 1), clip(x, 0, input.width() - 1));
            sum += input.load(image, offset) * interpolationWeight(resize, static_cast<float>(y) - sourceY) *
                   interpolationWeight(resize, static_cast<float>(x) - sourceX);
        }
    }
    operands.output.store(image, at.offset(operands.output), sum);
}

FM_INLINE float gridToPixels(const GridSample& sample, float point, int extent) {
    const auto size = static_cast<float>(extent);
    const float pixels = sample.alignCorners ? (point + 1) * (size - 1) / 2 : ((point + 1) * size - 1) / 2;
    return clip(pixels, -2.F, size + 1);  // as far outside as matters, and safe to make an int
}

FM_INLINE void computeElement(const GridSample& sample, const Operands& operands, int image, int index) {
    const Tensor& input = operands.inputs[0];
    const Tensor& grid = operands.inputs[1];
    const MapPosition at(operands.output, index);
    const int point = at.batch * grid.strides[0] + at.y * grid.strides[1] + at.x * grid.strides[2];
    const float sourceX = gridToPixels(sample, grid.load(image, point), input.width());
    const float sourceY = gridToPixels(sample, grid.load(image, point + grid.strides[3]), input.height());
    if (std::isnan(sourceX + sourceY)) {
        operands.output.store(image, at.offset(operands.output), NAN);
        return;
    }
    const auto top = static_cast<int>(floorf(sourceY));
    const auto left = static_cast<int>(floorf(sourceX));
    float sum = 0;
    for (int y = top; y < top + 2; ++y) {
        for (int x = left; x < left + 2; ++x) {
            if (!input.contains(y, x)) continue;
            sum += input.load(image, at.offset(input, y, x)) * (1 - fabsf(static_cast<float>(y) - sourceY)) *
                   (1 - fabsf(static_cast<float>(x) - sourceX));
        }
    }
    operands.output.store(image, at.offset(operands.output), sum);
}

}  // namespace framemill::network

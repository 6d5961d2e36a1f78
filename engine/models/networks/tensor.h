#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace framemill::models {

using Shape = std::vector<int64_t>;

size_t elementsIn(const Shape& shape);

/// Immutable FP32 numbers, row by row, on the host or the GPU. Whole numbers, which are exact up to 16
/// million, and truth values, as 0 and 1, are held the same way. Cheap to copy.
class Tensor {
public:
    /// Copies `count` numbers from the GPU to the host.
    using Download = void (*)(float* target, const float* source, size_t count);

    /// On the host. Throws std::invalid_argument unless the values fill the shape.
    Tensor(Shape shape, std::vector<float> values);
    /// On the GPU.
    Tensor(Shape shape, std::shared_ptr<const float> data, Download download);

    const Shape& shape() const { return m_shape; }
    size_t size() const { return elementsIn(m_shape); }
    /// The same numbers, which must fill `shape`.
    Tensor reshaped(Shape shape) const;
    /// A copy on the host.
    std::vector<float> values() const;
    /// Where the numbers lie, which may be on the GPU.
    const float* data() const { return m_data.get(); }

private:
    Shape m_shape;
    std::shared_ptr<const float> m_data;
    Download m_download = nullptr;
};

/// One borrowed FP32 or FP16 output of a batch, on the host or the GPU. The first axis is the batch, and
/// strides count elements.
struct OutputTensor {
    const void* data = nullptr;
    bool isHalf = false;
    Shape shape;
    Shape strides;

    static OutputTensor contiguous(const void* data, bool isHalf, Shape shape);
};

}  // namespace framemill::models

#include "engine/models/networks/tensor.h"

#include <functional>
#include <numeric>
#include <stdexcept>

namespace framemill::models {

size_t elementsIn(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), size_t{1}, std::multiplies());
}

Tensor::Tensor(Shape shape, std::vector<float> values) : m_shape(std::move(shape)) {
    if (values.size() != size()) throw std::invalid_argument("A tensor's values do not fill its shape.");
    const auto owner = std::make_shared<const std::vector<float>>(std::move(values));
    m_data = {owner, owner->data()};
}

Tensor::Tensor(Shape shape, std::shared_ptr<const float> data, Download download)
    : m_shape(std::move(shape)), m_data(std::move(data)), m_download(download) {}

Tensor Tensor::reshaped(Shape shape) const {
    if (elementsIn(shape) != size()) throw std::invalid_argument("A tensor's values do not fill its shape.");
    return {std::move(shape), m_data, m_download};
}

std::vector<float> Tensor::values() const {
    if (!m_download) return {data(), data() + size()};
    std::vector<float> copy(size());
    m_download(copy.data(), data(), copy.size());
    return copy;
}

OutputTensor OutputTensor::contiguous(const void* data, bool isHalf, Shape shape) {
    Shape strides(shape.size(), 1);
    for (size_t axis = shape.size(); axis > 1; --axis)
        strides[axis - 2] = strides[axis - 1] * shape[axis - 1];
    return {data, isHalf, std::move(shape), std::move(strides)};
}

}  // namespace framemill::models

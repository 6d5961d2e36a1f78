#pragma once

// The CPU twins of the kernels. They fold constants for the compiler, and show what a Plan and each
// kernel should give. They are written to be plain, not fast.

#include <vector>

#include "engine/models/compiler/plan.h"

namespace framemill::network {

struct TwinOptions {
    /// The factors of a convolution or a product become FP16, as they do on their way to the tensor cores.
    bool roundsFactors = true;
    /// For a convolution. The result does not depend on it.
    int threads = 1;
};

/// Runs one operation for one image, in host memory.
void execute(const Operation& operation, const Operands& operands, int image,
             const TwinOptions& options = {});

/// Sets the first image's elements of a tensor in host memory, row by row.
void writeElements(const Tensor& tensor, std::span<const float> elements);

/// One image's elements of a tensor in host memory, row by row.
template <class T>
std::vector<T> readElements(const Tensor& tensor, int image) {
    std::vector<T> elements(static_cast<size_t>(tensor.count()));
    Tensor position;  // only its shape is used, as a counter
    int offset = 0;
    for (T& element : elements) {
        element = tensor.load<T>(image, offset);
        for (int axis = tensor.rank - 1; axis >= 0; --axis) {
            offset += tensor.strides[axis];
            if (++position.shape[axis] < tensor.shape[axis]) break;
            offset -= tensor.strides[axis] * tensor.shape[axis];
            position.shape[axis] = 0;
        }
    }
    return elements;
}

/// Runs a plan on one item. Takes each input's elements, and returns each output's, row by row.
std::vector<std::vector<float>> interpret(const Plan& plan, const std::vector<std::vector<float>>& inputs);

}  // namespace framemill::network

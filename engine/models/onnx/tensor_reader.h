#pragma once

#include <filesystem>

#include "engine/models/onnx/graph.h"

namespace framemill::onnx {
namespace wire {
class Tensor;
}

enum class Weights : uint8_t { Load, CheckOnly };

ElementType toElementType(int32_t number);

bool isExternal(const wire::Tensor& stored);

/// Gathers a tensor's elements from wherever the file at `model` keeps them. Throws UnsupportedModel.
Tensor readTensor(const wire::Tensor& stored, const std::filesystem::path& model, Weights weights);

}  // namespace framemill::onnx

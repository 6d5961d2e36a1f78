#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "engine/models/model_spec.h"
#include "kernels/instance_masks.h"
#include "kernels/select_objects.h"

namespace framemill::models {

/// One borrowed FP32 or FP16 output of a network, on the host or the GPU. The first axis is the batch, and
/// strides count elements.
struct OutputTensor {
    const void* data = nullptr;
    bool isHalf = false;
    std::vector<int64_t> shape;
    std::vector<int64_t> strides;

    static OutputTensor contiguous(const void* data, bool isHalf, std::vector<int64_t> shape);
};

/// A detector's outputs by what they mean.
struct DetectorOutputs {
    DetectionHead head;
    std::optional<MaskHead> masks;
};

/// `outputs` follow spec.outputs; their data are not read. Throws UnsupportedModel if the shapes do not fit.
DetectorOutputs interpretDetector(const ModelSpec& spec, std::span<const OutputTensor> outputs);

/// One row of class scores for each image. Throws like interpretDetector.
MatrixView interpretClassifier(const ModelSpec& spec, std::span<const OutputTensor> outputs);

/// A row of a matrix in host memory.
std::vector<float> rowOf(const MatrixView& matrix, int image, int row);

/// What a step's options mean for this kind of head.
SelectionRule selectionRule(const ModelSpec& spec, const DetectionHead& head, const DetectOptions& options);

}  // namespace framemill::models

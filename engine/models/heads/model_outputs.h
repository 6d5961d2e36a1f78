#pragma once

#include <optional>
#include <span>

#include "engine/models/heads/model_spec.h"
#include "engine/models/onnx/suppression.h"
#include "kernels/instance_masks.h"
#include "kernels/select_objects.h"

namespace framemill::models {

/// A detector's outputs by what they mean.
struct DetectorOutputs {
    DetectionHead head;
    std::optional<MaskHead> masks;
};

/// `outputs` follow spec.network.outputs; their data are not read. If `isSuppressionLeft`, the back end
/// stopped before the graph's own. Throws UnsupportedModel if the shapes do not fit.
DetectorOutputs interpretDetector(const ModelSpec& spec, std::span<const OutputTensor> outputs,
                                  bool isSuppressionLeft);

/// The length of each image's row of scores. Throws like interpretDetector.
int classesOfClassifier(const ModelSpec& spec, std::span<const OutputTensor> outputs);

/// What a step's options mean for this kind of head.
SelectionRule selectionRule(const ModelSpec& spec, const DetectionHead& head, const DetectOptions& options,
                            const std::optional<onnx::Suppression>& suppressionLeft);

/// For ModelInfo. `statedLength` is that of the list of boxes, or not above 0 if the file leaves it open.
std::vector<int> fullListsOf(Layout layout, int64_t statedLength);
bool keepsWholeList(Layout layout);

}  // namespace framemill::models

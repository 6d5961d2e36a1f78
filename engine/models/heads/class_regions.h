#pragma once

#include <optional>
#include <span>
#include <stop_token>
#include <string>

#include "engine/models/heads/model_outputs.h"

// The layout `semantic`: one output of logits, [batch, classes, height, width]. Class 0 is the background. A
// single plane is the logit of class 1 against it.

namespace framemill::models {

bool startsWithBackground(std::span<const std::string> classNames);

/// Throws UnsupportedModel unless the settings are ones that classRegions() can follow.
void checkSemanticModel(const ModelSpec& spec);

/// Throws UnsupportedModel for this layout, which only the host can read.
void requireGpuLayout(const ModelSpec& spec);

/// One row for each class but the background that wins a pixel of the picture with at least `threshold`: its
/// mask, the box through its outermost pixels, and their mean confidence. `logits` are in host memory, and
/// `image` is the picture's place in their batch. Nothing if a logit is not finite. Throws Stopped.
std::optional<Detections> classRegions(const ModelSpec& spec, const OutputTensor& logits, int image,
                                       Size picture, float threshold, const std::stop_token& stop);

}  // namespace framemill::models

#pragma once

#include <memory>

#include "engine/models/heads/model_spec.h"

namespace framemill::models {

/// Wraps `model` in what has to happen around the network: spec.adjustments before it, and the removal of
/// spec.removedClasses after it. Returns `model` itself if there is none of that. `spec` must outlive it.
std::unique_ptr<Model> withAdjustments(const ModelSpec& spec, std::unique_ptr<Model> model);

/// The picture as it is after that, and before it is laid into the network's input. `spec` must outlive it.
Image adjustedImage(const ModelSpec& spec, const Image& image);

}  // namespace framemill::models

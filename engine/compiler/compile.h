#pragma once

#include "engine/compiler/plan.h"
#include "engine/onnx/graph.h"

namespace framemill::network {

/// Compiles a model that takes one image, for images of this size in pixels. A `pixel_mask` beside it is all
/// ones, and `orig_target_sizes` is this size. Throws UnsupportedModel, naming the operator and the reason,
/// for a graph that the kernels cannot run.
Plan compile(onnx::Graph graph, int width, int height);

}  // namespace framemill::network

#pragma once

#include "engine/models/compiler/plan.h"
#include "engine/models/onnx/graph.h"

namespace framemill::network {

/// What compiling one graph may cost, however few bytes its file has.
struct CompileLimits {
    /// Of computed constants, beyond 16 times the file's own as FP32.
    int64_t constantBytes = int64_t{1} << 30;
    /// Of computing them, as workOf() counts.
    double work = 0x1p34;
    /// The passes take the square of it.
    size_t operations = 20'000;
};

/// Compiles a model that takes one image, for images of this size in pixels. A `pixel_mask` beside it is all
/// ones, and `orig_target_sizes` is this size. Throws UnsupportedModel, naming the operator and the reason,
/// for a graph that the kernels cannot run.
Plan compile(onnx::Graph graph, int width, int height, const CompileLimits& limits = {});

}  // namespace framemill::network

#pragma once

#include "engine/models/compiler/plan.h"
#include "engine/models/networks/network_spec.h"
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

/// Compiles a graph, with all its outputs, for the inputs of a complete `spec`. Throws UnsupportedModel,
/// naming the operator and the reason, for a graph that the kernels cannot run.
Plan compile(onnx::Graph graph, const models::NetworkSpec& spec, const CompileLimits& limits = {});

}  // namespace framemill::network

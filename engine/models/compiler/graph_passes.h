#pragma once

#include <set>
#include <string>

#include "engine/models/onnx/graph.h"

namespace framemill::network {

/// Brings any graph into the form that the rules take: with small integers, and arithmetic in floats. The
/// values that remain keep their names.
void normalizeGraph(onnx::Graph& graph);

/// Replaces the chains of nodes that exporters write for SiLU, GELU and a box distribution's mean
/// by single nodes: "framemill.Silu", "Gelu" and "framemill.Expectation".
void fusePatterns(onnx::Graph& graph);

/// The values to keep in FP16: those on their way to a convolution or a matrix product, and mask
/// prototypes. The rest, above all a head's arithmetic after its last convolution, is FP32.
std::set<std::string> halfPrecisionValues(const onnx::Graph& graph);

}  // namespace framemill::network

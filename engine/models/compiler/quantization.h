#pragma once

#include "engine/models/onnx/graph.h"

namespace framemill::network {

/// Rewrites a quantised graph so that it computes in floats with the same weights. Activations are still cut
/// to their ranges, which often stand for a Relu, but are not rounded between two layers. QuantizeLinear and
/// DequantizeLinear may remain, and are left to their rules; so is whatever has an unusual form.
void replaceQuantizedOperators(onnx::Graph& graph);

}  // namespace framemill::network

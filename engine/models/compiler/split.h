#pragma once

#include <optional>

#include "engine/models/networks/network_spec.h"

namespace framemill::network {

/// The two parts of a network that the GPU cannot run whole.
struct Split {
    /// For the GPU. It takes the network's inputs.
    models::NetworkSpec front;
    /// For ONNX Runtime. It takes the outputs of `front`, and gives the network's.
    models::NetworkSpec back;
};

/// Cuts a network of one picture where the GPU's operators end. Nothing if too little lies before that to be
/// worth the copies. Throws UnsupportedModel.
std::optional<Split> splitForGpu(const models::NetworkSpec& spec);

}  // namespace framemill::network

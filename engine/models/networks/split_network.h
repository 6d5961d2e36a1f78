#pragma once

#include <memory>

#include "engine/models/networks/network.h"

namespace framemill::models {

/// The network of `spec`, run as two parts, which may be on different devices. `front` takes the items, and
/// `back` takes all that `front` gives, by name.
std::unique_ptr<Network> joinedNetwork(const NetworkSpec& spec, std::unique_ptr<Network> front,
                                       std::unique_ptr<Network> back);

}  // namespace framemill::models

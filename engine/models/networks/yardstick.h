#pragma once

#include <filesystem>

#include "engine/models/networks/network_spec.h"

namespace framemill::models {

/// Writes a network that finds nothing, and loads a device as a small detector does: convolutions and their
/// activations on a picture of 640 x 640 pixels, its only input. Throws StorageError.
NetworkSpec writeYardstick(const std::filesystem::path& file);

}  // namespace framemill::models

#pragma once

// The heads that run sets of networks. resources/library/framemill_networks writes what they expect.

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "engine/models/model.h"
#include "engine/models/network_set.h"

namespace framemill::models {

class Network;

/// What a head gets of the store, which outlives it.
struct SetLoader {
    std::function<std::unique_ptr<Network>(const NetworkSpec&)> load;
    std::function<int()> maxBatch;
};

using SpecsByName = std::map<std::string, NetworkSpec>;

struct Architecture {
    /// In the manifest.
    std::string_view name;
    Task task;
    /// In the library's lists.
    std::string_view taskName;
    /// The network whose input "image" takes the pictures.
    const char* pictureNetwork;
    /// Each network as it is most often run. Throws UnsupportedModel if the set is not made so.
    SpecsByName (*usualSpecs)(const NetworkSet&);
    /// The set must outlive the model.
    std::unique_ptr<Model> (*load)(const NetworkSet&, const SetLoader&);
};

extern const Architecture clipArchitecture, sam2Architecture, yoloWorldArchitecture;

/// Both throw UnsupportedModel.
const Architecture& architectureOf(const NetworkSet& set);
ModelInfo describeSet(const NetworkSet& set);

/// For the heads: the size of the input "image", which `network` has.
Size pictureSizeOf(const NetworkSpec& network);
/// Throws UnsupportedModel unless `fits`. For what the network's inputs and outputs must be like.
void requireFit(bool fits, const NetworkSpec& network);

}  // namespace framemill::models

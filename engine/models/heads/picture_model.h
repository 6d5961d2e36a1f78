#pragma once

#include <memory>

#include "engine/models/heads/model_spec.h"

namespace framemill::models {

class Network;

/// The detectors and classifiers: it lays pictures into `network`, which was loaded from spec.network on any
/// device, and reads the outputs by spec.layout. `spec` must outlive it.
std::unique_ptr<Model> pictureModel(const ModelSpec& spec, std::unique_ptr<Network> network);

}  // namespace framemill::models

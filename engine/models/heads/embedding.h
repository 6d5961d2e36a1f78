#pragma once

#include "engine/models/heads/model_spec.h"

namespace framemill::models {

class Network;

/// The part of a classifier that ends at the cut. Throws UnsupportedModel unless it ends in a linear layer.
NetworkSpec cutShort(const ModelSpec& classifier, Cut cut);

/// `network` was loaded from cutShort(). It sees the pictures as the whole classifier would.
Embeddings embeddingsOf(const ModelSpec& classifier, const Network& network, std::span<const Image> images,
                        const std::stop_token& stop);

}  // namespace framemill::models

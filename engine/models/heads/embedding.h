#pragma once

#include "engine/models/heads/model_spec.h"
#include "engine/models/networks/network.h"

namespace framemill::models {

/// The part of a classifier that ends at the cut. Throws UnsupportedModel unless it ends in a linear layer.
NetworkSpec cutShort(const ModelSpec& classifier, Cut cut);

/// `network` was loaded from cutShort(). It sees the pictures as the whole classifier would.
Embeddings embeddingsOf(const ModelSpec& classifier, const Network& network, std::span<const Image> images,
                        const std::stop_token& stop);

/// Each item's only output, which must be finite.
Vectors vectorsFrom(const Network& network, std::span<const NetworkInputs> items,
                    const std::stop_token& stop);

}  // namespace framemill::models

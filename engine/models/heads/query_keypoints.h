#pragma once

// RF-DETR's keypoints: [batch, query, class and point, values]. The values are x and y as fractions of the
// input, the logit of finding the point, one that we do not use, and the Cholesky factor of its precision.

#include <vector>

#include "engine/models/heads/model_spec.h"
#include "engine/models/networks/network_batch.h"

namespace framemill::models {

/// What the stated shapes of the two outputs leave for each class; 0 unless there is exactly one answer.
int keypointsOfEachClass(const Shape& logits, const Shape& keypoints);

/// Gives one item's candidates their keypoints, in the input's pixels, and weighs their scores by how sure
/// those are. Keeps those above `threshold`, best first. False if a value is not finite.
bool addQueryKeypoints(const ModelSpec& spec, const Tensor& keypoints, float threshold,
                       std::vector<ChosenObject>& objects);

}  // namespace framemill::models

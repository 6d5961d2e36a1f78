#pragma once

// Shapes do not tell every layout from every other, and a wrong one gives numbers all the same.

#include "engine/models/heads/model_spec.h"

namespace framemill::models {

class Network;

/// Runs a detector on a picture of our own. Throws MissingSetting if its outputs cannot be what spec.layout
/// says, and whatever `network` throws.
void tryOnPicture(const ModelSpec& spec, const Network& network);

/// For what the trial cannot see, such as a list that was empty then. Throws MissingSetting.
void requirePossibleScore(const ModelSpec& spec, float score);

}  // namespace framemill::models

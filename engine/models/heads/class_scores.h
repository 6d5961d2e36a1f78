#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/models/heads/model_spec.h"

namespace framemill::models {

/// log(sum(exp(logits))) without overflow. Minus infinity if there is nothing else.
double logSumExp(std::span<const float> logits);

/// A classifier's outputs as scores from 0 to 1. Nothing if they hold NaN or infinity; only a logit may be
/// minus infinity, which rules its class out.
std::optional<std::vector<float>> classScores(const ModelSpec& spec, std::vector<float> outputs,
                                              Labels labels);

}  // namespace framemill::models

#include "engine/models/heads/class_scores.h"

#include <algorithm>
#include <cmath>

#include "kernels/detection_head.h"

namespace framemill::models {

double logSumExp(std::span<const float> logits) {
    double greatest = -INFINITY;
    for (const float logit : logits) greatest = std::max<double>(greatest, logit);
    if (std::isinf(greatest)) return greatest;
    double sum = 0;
    for (const float logit : logits) sum += std::exp(logit - greatest);
    return greatest + std::log(sum);
}

std::optional<std::vector<float>> classScores(const ModelSpec& spec, std::vector<float> outputs,
                                              Labels labels) {
    if (!spec.givesProbabilities && labels == Labels::Single) {
        if (std::ranges::any_of(outputs, [](float logit) { return !(logit < INFINITY); }))
            return std::nullopt;
        // Moving the greatest logit to 0 first keeps the logarithm from vanishing beside a huge one.
        const float greatest = std::ranges::max(outputs);
        for (float& logit : outputs) logit -= greatest;
        const double total = logSumExp(outputs);
        for (float& value : outputs) value = float(std::exp(value - total));
    } else if (!spec.givesProbabilities) {
        for (float& value : outputs) value = value < INFINITY ? sigmoid(value) : NAN;
    }
    if (!std::ranges::all_of(outputs, [](float score) { return isFinite(score); })) return std::nullopt;
    return outputs;
}

}  // namespace framemill::models

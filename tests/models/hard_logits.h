#pragma once

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <random>

#include "engine/models/compiler/layer_check.h"
#include "tests/models/model_builder.h"
#include "tests/models/picture_plan.h"

namespace framemill::models {

/// Three rows that FP16 holds exactly: around 10,000 with one at -10,000; around -10,000; and small ones, a
/// third of which are minus infinity.
inline std::vector<float> hardLogits(int length) {
    std::mt19937 chance(length);
    std::vector<float> logits;
    logits.reserve(3 * size_t(length));
    for (int i = 0; i < length; ++i) logits.push_back(i == 1 ? -10'000.F : 10'000 - 8 * float(chance() % 3));
    for (int i = 0; i < length; ++i) logits.push_back(-10'000 + 8 * float(chance() % 3));
    for (int i = 0; i < length; ++i) logits.push_back(i % 3 == 1 ? -INFINITY : float(chance() % 64) / 8);
    return logits;
}

/// The worst error of Softmax, LogSoftmax and ReduceLogSumExp on those rows, against double precision. It is
/// relative, except for logarithms below 1, and infinite for a NaN. `file` is written.
inline double worstSoftmaxError(int length, network::LayerStepper (*stepThrough)(const network::Plan&),
                                const std::filesystem::path& file) {
    ModelBuilder model({1, 3, 1, length});
    for (const char* type : {"Softmax", "LogSoftmax"}) model.output(model.add(type, {ModelBuilder::image}));
    model.output(model.add("ReduceLogSumExp", {ModelBuilder::image}, {{"axes", network::Shape{3}}}));
    model.save(file);
    const network::Plan plan = compileForPictures(file, length, 1);
    const std::vector<float> logits = hardLogits(length);
    const std::vector<std::vector<float>> results = compareLayers(plan, logits, stepThrough(plan)).values;

    double worst = 0;
    const auto hold = [&](double actual, double expected, double leastScale) {
        const double error =
            actual == expected ? 0 : std::abs(actual - expected) / std::max(std::abs(expected), leastScale);
        worst = std::isnan(error) ? INFINITY : std::max(worst, error);
    };
    for (int row = 0; row < 3; ++row) {
        const int first = row * length, end = first + length;
        const double top = *std::max_element(logits.begin() + first, logits.begin() + end);
        double sum = 0;
        for (int i = first; i < end; ++i) sum += std::exp(logits[i] - top);
        for (int i = first; i < end; ++i) {
            hold(results[0][i], std::exp(logits[i] - top) / sum, 1e-30);
            hold(results[1][i], logits[i] - top - std::log(sum), 1);
        }
        hold(results[2][row], top + std::log(sum), 1);
    }
    return worst;
}

/// Lengths of rows, each with the error that FP32 sums may have there.
inline constexpr std::pair<int, double> softmaxTolerances[] = {
    {2, 1e-6}, {33, 1e-6}, {1000, 2e-5}, {200'000, 1e-3}};

}  // namespace framemill::models

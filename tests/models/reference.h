#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "engine/models/compiler/view.h"

namespace framemill::models {

/// Seeded blocks of colour with some noise, [1,C,H,W], from 0 to `white`, in values that FP16 holds exactly.
std::vector<float> makePicture(const network::Shape& shape, unsigned seed, float white = 1);

/// A picture of three channels as a network takes it: [H,W,4].
std::vector<network::Half> toInputPixels(const std::vector<float>& picture);

/// What ONNX Runtime gives in FP32: each output's elements, row by row.
std::vector<std::vector<float>> runReference(const std::filesystem::path& model, std::vector<float> picture,
                                             const network::Shape& shape);

/// Each element's error counts relative to its own size plus its neighbours' median size, so that small
/// scores matter beside large coordinates. Both are infinite for a NaN or for lists of different lengths.
struct Difference {
    double typical = 0;  ///< The root of the mean square.
    double worst = 0;
};
Difference differenceOf(std::span<const float> actual, std::span<const float> expected);

}  // namespace framemill::models

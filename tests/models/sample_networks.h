#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/models/compiler/view.h"

namespace framemill::models {

/// A model to hold the back end to, with the picture that it takes.
struct SampleNetwork {
    std::string name;
    std::filesystem::path path;
    int width = 0;
    int height = 0;
    double tolerance = 0;  ///< For Difference::typical from ONNX Runtime's FP32.
    float white = 1;
    /// Where the output lists the best boxes, rounding reorders them, and only their scores can be compared.
    bool listsBestBoxes = false;

    network::Shape shape() const { return {1, 3, height, width}; }

    /// How far the outputs are from ONNX Runtime's for this picture: the largest Difference::typical.
    double errorOf(const std::vector<std::vector<float>>& outputs, const std::vector<float>& picture) const;
};

/// Writes small networks with random weights into the folder. Together they use every operator and kernel.
std::vector<SampleNetwork> writeSampleNetworks(const std::filesystem::path& folder);

/// The conformance corpus's synthetic models.
std::vector<SampleNetwork> fixtureNetworks(const std::filesystem::path& folder);

/// Pretrained models; none if the folder's path is empty.
std::vector<SampleNetwork> realNetworks(const std::filesystem::path& folder);

}  // namespace framemill::models

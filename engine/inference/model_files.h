#pragma once

#include <filesystem>
#include <map>
#include <span>
#include <string>

namespace framemill {

/// The network that a Workflow's `model_id` stands for: the entry of `files` under any of its names, else
/// the first of X.onnx, X/weights.onnx, X/model.onnx and X/onnx/model.onnx in `folders`. An entry of `files`
/// may be such a folder too. Throws UnsupportedModel, saying where it looked and how to supply the model.
std::filesystem::path findModelFile(const std::string& modelId,
                                    std::span<const std::filesystem::path> folders,
                                    const std::map<std::string, std::filesystem::path>& files);

}  // namespace framemill

#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace framemill::models {

/// The network that a Workflow's `model_id` stands for: the entry of `files` under any of its names, else
/// the first of X.onnx, X/weights.onnx, X/model.onnx and X/onnx/model.onnx in `folders`. An entry of `files`
/// may be such a folder too. Throws UnsupportedModel, saying where it looked and how to supply the model.
std::filesystem::path findModelFile(const std::string& modelId,
                                    std::span<const std::filesystem::path> folders,
                                    const std::map<std::string, std::filesystem::path>& files);

/// The same in `folders` alone, and without a complaint.
std::optional<std::filesystem::path> findModelIn(std::span<const std::filesystem::path> folders,
                                                 const std::string& modelId);

/// The network in a Roboflow or transformers folder.
std::optional<std::filesystem::path> networkOfPackage(const std::filesystem::path& folder);

/// The networks in a models folder, by id. Hidden folders are left out, and so is all after the first 10,000
/// entries.
std::map<std::string, std::filesystem::path> listModelFiles(const std::filesystem::path& folder);

}  // namespace framemill::models

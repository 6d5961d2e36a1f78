#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json_fwd.hpp>

// Other tools' descriptions of a model, each turned into an object in the words of our settings file.
// All throw UnsupportedModel for a file that cannot be read, and add those they read to `files`.

namespace framemill::models {

/// What is not JSON, or is nested too deeply to be copied safely, gives a discarded value.
nlohmann::json parseSettings(std::string_view text);

nlohmann::json readSettingsFile(const std::filesystem::path& file, std::vector<std::filesystem::path>& files);

/// From Ultralytics' and YOLOv5's metadata. Values that make no sense are left out.
nlohmann::json settingsFromMetadata(const std::map<std::string, std::string>& metadata);

/// From the files that Roboflow keeps beside a weights.onnx, or transformers beside a model.onnx.
nlohmann::json settingsFromPackage(const std::filesystem::path& network,
                                   std::vector<std::filesystem::path>& files);

/// Rewrites what Python's repr() gives for dictionaries, lists, tuples, strings and numbers as JSON.
std::string pythonLiteralToJson(std::string_view literal);

}  // namespace framemill::models

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

// Other tools' descriptions of a model, each turned into the words of our settings file.
// All throw UnsupportedModel for a file that cannot be read, and add those they read to `files`.

#include "engine/base/json.h"

namespace framemill::models {

/// The JSON text of each setting, by its name.
using SettingsByName = std::map<std::string, std::string>;

/// Of a JSON object. Throws InputError.
SettingsByName parseSettings(std::string_view text);

JsonDocument readJsonObject(const std::filesystem::path& file, std::vector<std::filesystem::path>& files);
SettingsByName readSettingsFile(const std::filesystem::path& file, std::vector<std::filesystem::path>& files);

/// From Ultralytics' and YOLOv5's metadata. Values that make no sense are left out.
SettingsByName settingsFromMetadata(const std::map<std::string, std::string>& metadata);

/// From the files that Roboflow keeps beside a weights.onnx, or transformers beside a model.onnx.
SettingsByName settingsFromPackage(const std::filesystem::path& network,
                                   std::vector<std::filesystem::path>& files);

/// Whether Roboflow's description of the model lies beside it.
bool isRoboflowPackage(const std::filesystem::path& network);

/// The pieces between separators as a JSON list, trimmed and without the empty ones.
std::string namesAsJson(std::string_view text, char separator);

/// Rewrites what Python's repr() gives for dictionaries, lists, tuples, strings and numbers as JSON.
std::string pythonLiteralToJson(std::string_view literal);

}  // namespace framemill::models

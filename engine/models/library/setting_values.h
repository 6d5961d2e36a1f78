#pragma once

#include <filesystem>
#include <string>

#include "engine/models/library/inspection.h"

namespace framemill::models {

/// The values as the JSON object of a settings file. Throws Refusal for text that is not UTF-8.
std::string settingsAsJson(const SettingValues& values);

/// The text of the settings file of `network`, with `values` put in. Throws like the above, and
/// UnsupportedModel.
std::string mergedSettings(const std::filesystem::path& network, const SettingValues& values);

}  // namespace framemill::models

#include "engine/models/library/setting_values.h"

#include <nlohmann/json.hpp>

#include "engine/base/text.h"
#include "engine/models/heads/model_settings.h"
#include "engine/models/heads/settings_sources.h"

namespace framemill::models {
namespace {

using nlohmann::json;

json listOfNames(std::string_view text) {
    json names = json::array();
    for (const std::string& name : split(text, text.find('\n') == std::string::npos ? ',' : '\n'))
        if (!trimmed(name).empty()) names.push_back(trimmed(name));
    return names;
}

json valueOf(const std::string& key, const std::string& text) {
    json value = parseSettings(text);
    const bool isNameList = key == "class_names" || key == "removed_classes" || key == "keypoint_names";
    if (!value.is_discarded() && !(isNameList && value.is_number())) return value;
    const bool isKnownSet = text == "coco" || text == "coco-91" || text == "imagenet";
    // Broken JSON stays text, which is refused, instead of becoming odd names.
    const bool looksLikeJson = text.starts_with('[') || text.starts_with('{');
    return isNameList && !isKnownSet && !looksLikeJson ? listOfNames(text) : json(text);
}

std::string dumpWith(json settings, const SettingValues& values) try {
    for (const auto& [key, text] : values) settings[key] = valueOf(key, text);
    return settings.dump(2) + "\n";
} catch (const json::type_error&) {
    throw Refusal("A model's settings must be UTF-8 text.");
}

}  // namespace

std::string settingsAsJson(const SettingValues& values) {
    return dumpWith(json::object(), values);
}

std::string mergedSettings(const std::filesystem::path& network, const SettingValues& values) {
    const std::filesystem::path file = settingsFileOf(network);
    std::vector<std::filesystem::path> read;
    return dumpWith(std::filesystem::exists(file) ? readSettingsFile(file, read) : json::object(), values);
}

}  // namespace framemill::models

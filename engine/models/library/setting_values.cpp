#include "engine/models/library/setting_values.h"

#include "engine/base/json.h"
#include "engine/base/json_writer.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/models/heads/model_settings.h"
#include "engine/models/heads/settings_sources.h"
#include "engine/models/library/name_lists.h"

namespace framemill::models {
namespace {

std::string jsonOfSetting(const std::string& key, const std::string& text) {
    const auto value = JsonDocument::ifValid(text);
    const bool isNameList = key == "class_names" || key == "removed_classes" || key == "keypoint_names";
    if (value && !(isNameList && value->root().isNumber())) return value->root().compact();
    const bool isKnownSet = text == "coco" || text == "coco-91" || text == "imagenet";
    // Broken JSON stays text, which is refused, instead of becoming odd names.
    const bool looksLikeJson = text.starts_with('[') || text.starts_with('{');
    if (!isNameList || isKnownSet || looksLikeJson) return quotedJson(text);
    if (text.find('\n') == std::string::npos) return namesAsJson(text, ',');
    return key == "class_names" ? linesAsJson(text) : namesAsJson(text, '\n');
}

std::string dumpWith(SettingsByName settings, const SettingValues& values) try {
    for (const auto& [key, text] : values)
        settings[decodeText(key, key)] = jsonOfSetting(key, decodeText(text, key));
    std::string object;
    JsonWriter json(object);
    json.beginObject();
    for (const auto& [key, text] : settings) json.key(key).raw(text);
    json.endObject();
    return indentJson(object);
} catch (const InputError&) {
    throw Refusal("A model's settings must be UTF-8 text.");
}

}  // namespace

std::string settingsAsJson(const SettingValues& values) {
    return dumpWith(SettingsByName(), values);
}

std::string mergedSettings(const std::filesystem::path& network, const SettingValues& values) {
    const std::filesystem::path file = settingsFileOf(network);
    std::vector<std::filesystem::path> read;
    return dumpWith(std::filesystem::exists(file) ? readSettingsFile(file, read) : SettingsByName(), values);
}

}  // namespace framemill::models

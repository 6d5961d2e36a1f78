#include "engine/models/heads/settings_sources.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/json.h"
#include "engine/base/json_writer.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/models/migrations/names_file.h"
#include "engine/models/model_files.h"

namespace framemill::models {
namespace {

namespace fs = std::filesystem;

constexpr const char* noNormalization = "[[0,0,0],[1,1,1]]";

/// Appends the escape that starts `text`, less its backslash, and returns its length.
size_t appendEscape(std::string_view text, std::string& result) {
    if (text.starts_with('\'')) {
        result += '\'';
        return 1;
    }
    if (text.starts_with('U') && text.size() >= 9) {
        const auto code = std::strtoul(std::string(text.substr(1, 8)).c_str(), nullptr, 16) - 0x10000;
        result += fmt::format("\\u{:04x}\\u{:04x}", 0xD800 + (code >> 10), 0xDC00 + (code & 0x3FF));
        return 9;
    }
    result += text.starts_with('x') ? "\\u00" : "\\" + std::string(text.substr(0, 1));
    return 1;
}

/// Appends the string that starts `text`, and returns its length with the quotes.
size_t appendString(std::string_view text, std::string& result) {
    result += '"';
    size_t at = 1;
    for (; at < text.size() && text[at] != text[0]; ++at) {
        if (text[at] == '\\')
            at += appendEscape(text.substr(at + 1), result);
        else
            result += text[at] == '"' ? "\\\"" : text.substr(at, 1);
    }
    result += '"';
    return at + 1;
}

std::string readText(const fs::path& file, std::vector<fs::path>& files) {
    try {
        files.push_back(file);
        return readTextFile(file);
    } catch (const InputError& error) {
        throw UnsupportedModel(error.what());
    }
}

std::string readNames(const fs::path& file, std::vector<fs::path>& files) {
    const std::optional<std::string> bytes = undecodedLibraryNames(file);
    if (!bytes) return readText(file, files);
    files.push_back(file);
    return *bytes;
}

SettingsByName settingsIn(Json object) {
    SettingsByName settings;
    for (const Json member : object.members()) settings[std::string(member.key())] = member.compact();
    return settings;
}

void addAdjustments(Json steps, SettingsByName& settings) {
    const auto isEnabled = [&](const char* step) { return steps[step]["enabled"].boolean() == true; };
    if (isEnabled("grayscale")) settings["grayscale"] = "true";
    if (isEnabled("contrast")) settings["contrast"] = steps["contrast"]["type"].compact();
    if (isEnabled("static-crop")) settings["static_crop"] = steps["static-crop"].compact();
}

void addInferenceConfig(Json config, SettingsByName& settings) {
    const Json input = config["network_input"];
    settings["input_size"] = input["training_input_size"].compact();
    for (const char* key : {"color_mode", "resize_mode"}) settings[key] = input[key].compact();
    settings["dataset_size"] = input["dataset_version_resize_dimensions"].compact();
    // What a package leaves out is not done, whatever its architecture is used to.
    const auto valueOr = [&](const char* key, const char* otherwise) {
        settings[key] = input[key].isNull() ? otherwise : input[key].compact();
    };
    valueOr("padding_value", "0");
    valueOr("scaling_factor", "1");
    valueOr("normalization", noNormalization);
    addAdjustments(config["image_pre_processing"], settings);

    const Json after = config["post_processing"];
    if (after["type"].string() == "softmax" || after["type"].string() == "sigmoid")
        settings["gives_probabilities"] = after["fused"].compact();
    else if (after["fused"].boolean() == true)
        settings["layout"] = quotedJson("end-to-end");
    std::vector<std::string> removed;
    for (const Json operation : config["class_names_operations"])
        if (operation["type"].string() == "class_name_removal")
            removed.push_back(operation["class_name"].compact());
    if (!removed.empty()) settings["removed_classes"] = fmt::format("[{}]", fmt::join(removed, ","));
}

void addEnvironment(Json environment, SettingsByName& settings) {
    // The steps are an object, or its text.
    const auto inner = JsonDocument::ifValid(environment["PREPROCESSING"].string());
    const Json steps = inner ? inner->root() : environment["PREPROCESSING"];
    const Json format = steps["resize"]["format"];
    const std::string_view text = format.isString() ? format.string() : "Stretch to";
    const auto mentions = [&](const char* word) { return text.find(word) != std::string_view::npos; };
    // Roboflow runs "Fit within" and "Fill (with center crop) in" as a black letterbox too.
    const bool isFitted = mentions("Fit") || mentions("Fill");
    settings["resize_mode"] = quotedJson(mentions("Stretch") ? "stretch" : isFitted ? "letterbox" : text);
    if (isFitted && steps["resize"]["width"].integer() && steps["resize"]["height"].integer())
        settings["dataset_size"] = steps["resize"].compact();
    settings["padding_value"] = mentions("white") ? "255" : mentions("grey") ? "114" : "0";
    settings["class_names"] = environment["CLASS_MAP"].compact();
    addAdjustments(steps, settings);
}

/// The file lists the classes, each with its number and its keypoints' names by theirs.
std::string readKeypointNames(const fs::path& file, std::vector<fs::path>& files) {
    const auto document = JsonDocument::ifValid(readText(file, files));
    if (!document || !document->root().isList())
        throw UnsupportedModel(file.string() +
                               " must hold a JSON list of classes. Download the package again.");
    std::string byClass;
    JsonWriter json(byClass);
    json.beginObject();
    for (const Json entry : document->root())
        json.key(entry["object_class_id"].spelling()).raw(entry["keypoints"].compact());
    json.endObject();
    return byClass;
}

void addTransformersConfig(Json config, SettingsByName& settings) {
    settings["class_names"] = config["id2label"].compact();
    const std::string_view type = config["model_type"].string();
    for (const char* name : {"detr", "yolos", "table-transformer"})
        if (type == name) settings["layout"] = quotedJson("detr");
    for (const char* name :
         {"rt_detr", "rt_detr_v2", "d_fine", "rf_detr", "lw_detr", "deformable_detr", "conditional_detr"})
        if (type == name) settings["layout"] = quotedJson("rf-detr");
}

/// Older files give a size as one number.
std::optional<double> widthOf(Json size) {
    return size.isNumber() ? size.number() : size["width"].number();
}

void addProcessorSizes(Json config, SettingsByName& settings) {
    const Json size = config["size"], crop = config["crop_size"];
    const bool crops = widthOf(crop) && config["do_center_crop"].boolean() != false;
    const bool hasShare = config["crop_pct"].isNumber();
    // A lone number is the shorter side if a crop follows, and else both sides.
    const bool isFixed =
        !size["width"].isNull() || (size.isNumber() && !crops && !hasShare && config["max_size"].isNull());
    const Json input = isFixed || size.isNumber() ? size : size["shortest_edge"];
    const std::optional<double> side = widthOf(input);
    settings["input_size"] = (crops ? crop : input).compact();
    // ConvNeXt's processor, which ResNet shares, does not crop from 384 pixels on.
    if (isFixed || (hasShare && side >= 384))
        settings["resize_mode"] = quotedJson("stretch");
    else if (hasShare)
        settings["crop_fraction"] = config["crop_pct"].compact();
    if (crops && side > 0)
        JsonWriter(settings["crop_fraction"] = "").number(std::min(widthOf(crop).value_or(0) / *side, 1.0));
}

void addPreprocessorConfig(Json config, SettingsByName& settings) {
    addProcessorSizes(config, settings);
    constexpr int lanczos = 1, bicubic = 3;  // Pillow's numbers
    const std::optional<int64_t> filter = config["resample"].integer();
    settings["resize_filter"] =
        quotedJson(filter == bicubic || filter == lanczos ? "bicubic" : "antialiased");
    if (config["do_rescale"].boolean() == false) settings["scaling_factor"] = "1";
    // MobileViT's processor has this key, and does not normalise.
    for (const char* key : {"do_flip_channel_order", "do_flip_channels"}) {
        if (!config[key].isNull()) settings["normalization"] = noNormalization;
        if (config[key].boolean() == true) settings["color_mode"] = quotedJson("bgr");
    }
    if (config["do_normalize"].boolean() == false)
        settings["normalization"] = noNormalization;
    else if (!config["image_mean"].isNull())
        settings["normalization"] =
            fmt::format("[{},{}]", config["image_mean"].compact(), config["image_std"].compact());
}

}  // namespace

std::string pythonLiteralToJson(std::string_view literal) {
    std::string result;
    while (!literal.empty()) {
        const size_t wordLength = std::min(literal.find_first_of("{}[]():, '\""), literal.size());
        const std::string_view word = literal.substr(0, std::max<size_t>(wordLength, 1));
        size_t used = word.size();
        if (word == "'" || word == "\"")
            used = appendString(literal, result);
        else if (literal.substr(used).starts_with(':') && wordLength > 0)
            result += fmt::format("\"{}\"", word);
        else if (word == "(" || word == ")")
            result += word == "(" ? '[' : ']';
        else
            result += word == "None" ? "null" : toLowerAscii(word);
        literal.remove_prefix(std::min(used, literal.size()));
    }
    return result;
}

JsonDocument readJsonObject(const fs::path& file, std::vector<fs::path>& files) try {
    JsonDocument document(readText(file, files));
    if (document.root().isObject()) return document;
    throw UnsupportedModel(fmt::format("{} must hold a JSON object of settings.", file.string()));
} catch (const InputError& error) {
    throw UnsupportedModel(fmt::format("{} is {}", file.string(), error.what()));
}

SettingsByName parseSettings(std::string_view text) {
    return settingsIn(JsonDocument(text).root());
}

SettingsByName readSettingsFile(const fs::path& file, std::vector<fs::path>& files) {
    return settingsIn(readJsonObject(file, files).root());
}

std::string namesAsJson(std::string_view text, char separator) {
    std::string list;
    JsonWriter json(list);
    json.beginArray();
    for (const std::string& name : split(text, separator))
        if (!trimmed(name).empty()) json.string(trimmed(name));
    json.endArray();
    return list;
}

SettingsByName settingsFromMetadata(const std::map<std::string, std::string>& metadata) {
    SettingsByName settings;
    for (const auto& [theirs, ours] : {std::pair{"names", "class_names"},
                                       {"imgsz", "input_size"},
                                       {"kpt_shape", "keypoint_shape"},
                                       {"kpt_names", "keypoint_names"}}) {
        if (!metadata.contains(theirs)) continue;
        if (const auto value = JsonDocument::ifValid(pythonLiteralToJson(metadata.at(theirs))))
            settings[ours] = value->root().compact();
    }
    if (metadata.contains("task")) settings["task"] = quotedJson(metadata.at("task"));
    return settings;
}

bool isRoboflowPackage(const fs::path& network) {
    return network.filename() == roboflowNetworkName &&
           (fs::exists(network.parent_path() / "environment.json") ||
            fs::exists(network.parent_path() / "inference_config.json"));
}

SettingsByName settingsFromPackage(const fs::path& network, std::vector<fs::path>& files) {
    SettingsByName settings;
    fs::path folder = network.parent_path();
    const auto add = [&](const char* name, void (*translate)(Json, SettingsByName&)) {
        if (fs::exists(folder / name)) translate(readJsonObject(folder / name, files).root(), settings);
    };
    if (network.filename() == roboflowNetworkName) {
        if (fs::exists(folder / "keypoints_metadata.json"))
            settings["keypoint_names"] = readKeypointNames(folder / "keypoints_metadata.json", files);
        add("environment.json", addEnvironment);
        add("inference_config.json", addInferenceConfig);
        if (fs::exists(folder / "class_names.txt"))
            settings["class_names"] = namesAsJson(readNames(folder / "class_names.txt", files), '\n');
    } else if (network.stem() == "model" || network.stem().string().starts_with("model_")) {
        if (folder.filename() == "onnx") folder = folder.parent_path();
        add("config.json", addTransformersConfig);
        add("preprocessor_config.json", addPreprocessorConfig);
    }
    return settings;
}

}  // namespace framemill::models

#include "engine/models/heads/settings_sources.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"

namespace framemill::models {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr int mostLevels = 128;

/// The library parses any depth, but copies and prints by recursion.
bool isNestedTooDeeply(std::string_view text) {
    int depth = 0;
    bool isInString = false;
    for (size_t at = 0; at < text.size() && depth <= mostLevels; ++at) {
        const char letter = text[at];
        if (letter == '\\') ++at;
        if (letter == '"') isInString = !isInString;
        if (!isInString)
            depth += letter == '[' || letter == '{' ? 1 : letter == ']' || letter == '}' ? -1 : 0;
    }
    return depth > mostLevels;
}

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

json readLines(const fs::path& file, std::vector<fs::path>& files) {
    const std::string text = readText(file, files);
    json lines = json::array();
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(text.find('\n', start), text.size());
        const std::string_view line = trimmed(std::string_view(text).substr(start, end - start));
        if (!line.empty()) lines.push_back(line);
        start = end + 1;
    }
    return lines;
}

/// The member, or null.
json member(const json& object, const char* key) {
    return object.is_object() ? object.value(key, json()) : json();
}

void addAdjustments(const json& steps, json& settings) {
    const auto isEnabled = [&](const char* step) { return member(member(steps, step), "enabled") == true; };
    if (isEnabled("grayscale")) settings["grayscale"] = true;
    if (isEnabled("contrast")) settings["contrast"] = member(steps["contrast"], "type");
    if (isEnabled("static-crop")) settings["static_crop"] = steps["static-crop"];
}

void addInferenceConfig(const json& config, json& settings) {
    const json input = member(config, "network_input");
    settings["input_size"] = member(input, "training_input_size");
    for (const char* key : {"color_mode", "resize_mode"}) settings[key] = member(input, key);
    // What a package leaves out is not done, whatever its architecture is used to.
    const auto valueOr = [&](const char* key, const json& otherwise) {
        settings[key] = member(input, key).is_null() ? otherwise : input[key];
    };
    valueOr("padding_value", 0);
    valueOr("scaling_factor", 1);
    valueOr("normalization", {{0, 0, 0}, {1, 1, 1}});
    addAdjustments(member(config, "image_pre_processing"), settings);

    const json after = member(config, "post_processing");
    if (member(after, "type") == "softmax" || member(after, "type") == "sigmoid")
        settings["gives_probabilities"] = member(after, "fused");
    else if (member(after, "fused") == true)
        settings["layout"] = "end-to-end";
    for (const json& operation : member(config, "class_names_operations"))
        if (member(operation, "type") == "class_name_removal")
            settings["removed_classes"].push_back(member(operation, "class_name"));
}

void addEnvironment(const json& environment, json& settings) {
    json steps = member(environment, "PREPROCESSING");
    if (steps.is_string()) steps = parseSettings(steps.get<std::string>());
    const json format = member(member(steps, "resize"), "format");
    const std::string text = format.is_string() ? format.get<std::string>() : "Stretch to";
    const auto mentions = [&](const char* word) { return text.find(word) != std::string::npos; };
    settings["resize_mode"] = mentions("Stretch") ? "stretch" : mentions("edges") ? "letterbox" : text;
    settings["padding_value"] = mentions("white") ? 255 : mentions("grey") ? 114 : 0;
    settings["class_names"] = member(environment, "CLASS_MAP");
    addAdjustments(steps, settings);
}

void addTransformersConfig(const json& config, json& settings) {
    settings["class_names"] = member(config, "id2label");
    const json type = member(config, "model_type");
    for (const char* name : {"detr", "yolos", "table-transformer"})
        if (type == name) settings["layout"] = "detr";
    for (const char* name :
         {"rt_detr", "rt_detr_v2", "d_fine", "rf_detr", "lw_detr", "deformable_detr", "conditional_detr"})
        if (type == name) settings["layout"] = "rf-detr";
}

void addPreprocessorConfig(const json& config, json& settings) {
    const json size = member(config, "size"), crop = member(config, "crop_size");
    const json shortest = member(size, "shortest_edge");
    if (size.contains("width")) {
        settings["input_size"] = size;
        settings["resize_mode"] = "stretch";
    } else if (shortest.is_number() && member(crop, "width").is_number()) {
        settings["input_size"] = crop;
        settings["crop_fraction"] = crop["width"].get<double>() / shortest.get<double>();
    } else {
        settings["input_size"] = shortest;
    }
    if (member(config, "do_normalize") == false)
        settings["normalization"] = {{0, 0, 0}, {1, 1, 1}};
    else if (config.contains("image_mean"))
        settings["normalization"] = json::array({config["image_mean"], member(config, "image_std")});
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

json parseSettings(std::string_view text) {
    return isNestedTooDeeply(text) ? json(json::value_t::discarded) : json::parse(text, nullptr, false);
}

json readSettingsFile(const fs::path& file, std::vector<fs::path>& files) {
    const std::string text = readText(file, files);
    if (isNestedTooDeeply(text))
        throw UnsupportedModel(
            fmt::format("{} is nested more than {} levels deep. Flatten it.", file.string(), mostLevels));
    try {
        json settings = json::parse(text);
        if (settings.is_object()) return settings;
        throw UnsupportedModel(fmt::format("{} must hold a JSON object of settings.", file.string()));
    } catch (const json::exception& error) {
        const std::string_view reason = error.what();
        throw UnsupportedModel(
            fmt::format("{} is not valid JSON:{}.", file.string(), reason.substr(reason.find(']') + 1)));
    }
}

json settingsFromMetadata(const std::map<std::string, std::string>& metadata) {
    json settings = json::object();
    for (const auto& [theirs, ours] : {std::pair{"names", "class_names"},
                                       {"imgsz", "input_size"},
                                       {"kpt_shape", "keypoint_shape"},
                                       {"kpt_names", "keypoint_names"}}) {
        if (!metadata.contains(theirs)) continue;
        json value = parseSettings(pythonLiteralToJson(metadata.at(theirs)));
        if (!value.is_discarded()) settings[ours] = std::move(value);
    }
    if (metadata.contains("task")) settings["task"] = metadata.at("task");
    return settings;
}

json settingsFromPackage(const fs::path& network, std::vector<fs::path>& files) {
    json settings = json::object();
    fs::path folder = network.parent_path();
    const auto add = [&](const char* name, void (*translate)(const json&, json&)) {
        if (fs::exists(folder / name)) translate(readSettingsFile(folder / name, files), settings);
    };
    if (network.filename() == "weights.onnx") {
        add("environment.json", addEnvironment);
        add("inference_config.json", addInferenceConfig);
        if (fs::exists(folder / "class_names.txt"))
            settings["class_names"] = readLines(folder / "class_names.txt", files);
    } else if (network.stem() == "model" || network.stem().string().starts_with("model_")) {
        if (folder.filename() == "onnx") folder = folder.parent_path();
        add("config.json", addTransformersConfig);
        add("preprocessor_config.json", addPreprocessorConfig);
    }
    return settings;
}

}  // namespace framemill::models

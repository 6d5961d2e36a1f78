#include "engine/models/heads/model_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/models/heads/coco_names.h"
#include "engine/models/heads/imagenet_names.h"
#include "engine/models/heads/settings_sources.h"

namespace framemill::models {
namespace {

template <class Value>
using Choice = std::pair<const char*, Value>;

constexpr Choice<Layout> layouts[] = {{"yolov8", Layout::YoloV8},
                                      {"yolov5", Layout::YoloV5},
                                      {"yolov6", Layout::YoloV6},
                                      {"yolox", Layout::Yolox},
                                      {"yolox-decoded", Layout::YoloxDecoded},
                                      {"yolo-nas", Layout::YoloNas},
                                      {"yolo-lite", Layout::YoloLite},
                                      {"deepstream", Layout::DeepStream},
                                      {"efficient-nms", Layout::EfficientNms},
                                      {"end-to-end", Layout::EndToEnd},
                                      {"yolov10", Layout::YoloV10},
                                      {"yolov7-list", Layout::YoloV7List},
                                      {"yolo-nas-list", Layout::YoloNasList},
                                      {"separate-lists", Layout::SeparateLists},
                                      {"torchvision", Layout::Torchvision},
                                      {"rt-detr", Layout::RtDetr},
                                      {"rt-detr-list", Layout::RtDetrList},
                                      {"d-fine", Layout::DFine},
                                      {"rf-detr", Layout::RfDetr},
                                      {"detr", Layout::Detr},
                                      {"classifier", Layout::Classifier},
                                      {"semantic", Layout::Semantic}};
constexpr Choice<TrainedTask> tasks[] = {
    {"detect", TrainedTask::Detect},     {"segment", TrainedTask::Segment},
    {"pose", TrainedTask::Pose},         {"obb", TrainedTask::Oriented},
    {"classify", TrainedTask::Classify}, {"semantic", TrainedTask::Semantic}};
constexpr Choice<ResizeMode> resizeModes[] = {{"stretch", ResizeMode::Stretch},
                                              {"letterbox", ResizeMode::Letterbox},
                                              {"letterbox-reflect-edges", ResizeMode::Letterbox},
                                              {"fit-longer-edge", ResizeMode::Letterbox},
                                              {"letterbox-top-left", ResizeMode::LetterboxTopLeft},
                                              {"center-crop", ResizeMode::CenterCrop},
                                              {"shorter-side-crop", ResizeMode::ShorterSideCrop}};
constexpr Choice<ResizeFilter> resizeFilters[] = {{"linear", ResizeFilter::Linear},
                                                  {"antialiased", ResizeFilter::Antialiased},
                                                  {"bicubic", ResizeFilter::Bicubic}};
constexpr Choice<bool> colorModes[] = {{"rgb", true}, {"bgr", false}};
constexpr Choice<Contrast> contrasts[] = {{"Contrast Stretching", Contrast::Stretching},
                                          {"Histogram Equalization", Contrast::HistogramEqualization},
                                          {"Adaptive Equalization", Contrast::AdaptiveEqualization}};

/// Far above any real model's, and low enough that a typing slip cannot exhaust memory.
constexpr int maxClassId = 1'000'000;

/// Thrown by the readers below; its text completes "The setting must be ...".
struct Expected {
    std::string form;
};

template <class Value, size_t Count>
std::vector<std::string> namesOf(const Choice<Value> (&choices)[Count]) {
    std::vector<std::string> names;
    for (const auto& [name, value] : choices) names.emplace_back(name);
    return names;
}

std::string oneOf(const std::vector<std::string>& names) {
    return fmt::format("one of '{}'", fmt::join(names, "', '"));
}

template <class Value, size_t Count>
Value choose(Json text, const Choice<Value> (&choices)[Count]) {
    for (const auto& [name, value] : choices)
        if (toLowerAscii(text.string()) == toLowerAscii(name)) return value;
    throw Expected{oneOf(namesOf(choices))};
}

double number(Json value, double least, double most) {
    if (const std::optional<double> given = value.number(); given && *given >= least && *given <= most)
        return *given;
    throw Expected{fmt::format("made of numbers from {} to {}", least, most)};
}

int integer(Json value, int least, int most) {
    if (!value.integer()) throw Expected{"made of whole numbers"};
    return int(number(value, least, most));
}

bool boolean(Json value) {
    if (const std::optional<bool> given = value.boolean()) return *given;
    throw Expected{"true or false"};
}

Json listOf(size_t length, Json value, const char* form) {
    if (!value.isList() || value.size() != length) throw Expected{form};
    return value;
}

Size size(Json value) {
    const auto side = [](Json length) { return integer(length, 1, ModelSettings::maxInputSide); };
    if (value.isNumber()) return {side(value), side(value)};
    if (!value["width"].isNull() && !value["height"].isNull())
        return {side(value["width"]), side(value["height"])};
    listOf(2, value, "a number, or [height, width]");
    return {side(value.element(1)), side(value.element(0))};
}

int indexOf(std::string_view key) {
    const std::optional<double> index = parseNumber(key);
    if (!index || !(*index >= 0 && *index <= maxClassId))
        throw Expected{"keyed by class numbers of up to a million"};
    return int(*index);
}

/// A list, or an object keyed by position.
std::vector<std::string> names(Json value) {
    if (!value.isList() && !value.isObject()) throw Expected{"a list of names"};
    if (value.size() > maxClassId) throw Expected{"at most a million names"};
    std::vector<std::string> result;
    for (const Json name : value) {
        if (!name.isString() && !name.isNumber()) throw Expected{"a list of names"};
        const size_t index = value.isList() ? result.size() : indexOf(name.key());
        while (result.size() <= index) result.push_back(std::to_string(result.size()));
        result[index] = name.spelling();
    }
    return result;
}

std::vector<std::string> classNames(Json value) {
    if (value.string() == "coco") return cocoClassNames();
    if (value.string() == "coco-91") return sparseCocoClassNames();
    if (value.string() == "imagenet") return imageNetClassNames();
    if (!value.isList() && !value.isObject())
        throw Expected{"a list of names, 'coco', 'coco-91' or 'imagenet'"};
    return names(value);
}

std::map<int, std::vector<std::string>> keypointNames(Json value) {
    if (!value.isObject()) return {{-1, names(value)}};
    std::map<int, std::vector<std::string>> byClass;
    size_t total = 0;
    for (const Json list : value) {
        total += (byClass[indexOf(list.key())] = names(list)).size();
        if (total > maxClassId) throw Expected{"at most a million names in all"};
    }
    return byClass;
}

std::array<int, 2> keypointShape(Json value) {
    listOf(2, value, "[points, values for each]");
    return {integer(value.element(0), 1, 10'000), integer(value.element(1), 2, 3)};
}

std::array<std::array<float, 3>, 2> normalization(Json value) {
    constexpr const char* form = "[[three means], [three deviations]]";
    std::array<std::array<float, 3>, 2> result{};
    for (int part = 0; part < 2; ++part)
        for (int channel = 0; channel < 3; ++channel)
            result[part][channel] =
                float(number(listOf(3, listOf(2, value, form).element(part), form).element(channel),
                             part == 0 ? -1000 : 0.001, 1000));
    return result;
}

Box staticCrop(Json value) {
    const auto percent = [&](const char* key) { return number(value[key], 0, 100); };
    const Box crop{percent("x_min"), percent("y_min"), percent("x_max"), percent("y_max")};
    if (crop.width() <= 0 || crop.height() <= 0)
        throw Expected{"a rectangle with x_min < x_max and y_min < y_max"};
    return crop;
}

using Setter = void (*)(ModelSettings&, Json);

const std::map<std::string, Setter>& setters() {
    using S = ModelSettings&;
    static const std::map<std::string, Setter> byName{
        {"layout", [](S s, Json v) { s.layout = choose(v, layouts); }},
        {"task", [](S s, Json v) { s.task = choose(v, tasks); }},
        {"input_size", [](S s, Json v) { s.inputSize = size(v); }},
        {"resize_mode",
         [](S s, Json v) {
             s.resizeMode = choose(v, resizeModes);
             s.fitsLongerEdge = v.string() == "fit-longer-edge";
         }},
        {"resize_filter", [](S s, Json v) { s.resizeFilter = choose(v, resizeFilters); }},
        {"dataset_size", [](S s, Json v) { s.datasetSize = size(v); }},
        {"normalized_boxes", [](S s, Json v) { s.hasNormalizedBoxes = boolean(v); }},
        {"crop_fraction", [](S s, Json v) { s.cropFraction = number(v, 0.1, 1); }},
        {"padding_value", [](S s, Json v) { s.padding = uint8_t(integer(v, 0, 255)); }},
        {"color_mode", [](S s, Json v) { s.isRgb = choose(v, colorModes); }},
        {"scaling_factor", [](S s, Json v) { s.divisor = float(number(v, 0.01, 65535)); }},
        {"normalization", [](S s, Json v) { s.normalization = normalization(v); }},
        {"static_crop", [](S s, Json v) { s.adjustments.staticCrop = staticCrop(v); }},
        {"grayscale", [](S s, Json v) { s.adjustments.grayscale = boolean(v); }},
        {"contrast", [](S s, Json v) { s.adjustments.contrast = choose(v, contrasts); }},
        {"class_names", [](S s, Json v) { s.classNames = classNames(v); }},
        {"removed_classes", [](S s, Json v) { s.removedClassNames = names(v); }},
        {"keypoint_shape", [](S s, Json v) { s.keypointShape = keypointShape(v); }},
        {"keypoint_names", [](S s, Json v) { s.keypointNames = keypointNames(v); }},
        {"gives_probabilities", [](S s, Json v) { s.givesProbabilities = boolean(v); }},
        {"default_confidence", [](S s, Json v) { s.defaultConfidence = number(v, 0, 1); }},
    };
    return byName;
}

/// A misspelt setting would only lose objects, so it is refused; any other key may be somebody's remark.
void handleUnknownKey(const std::string& key, const std::string& source, ModelSettings& settings) {
    std::vector<std::string> known;
    for (const auto& [name, setter] : setters()) known.push_back(name);
    if (const std::string hint = didYouMean(key, known); !hint.empty())
        throw UnsupportedModel(fmt::format("\"{}\" in {} is not a model setting.{}", key, source, hint));
    settings.notes.push_back(fmt::format("\"{}\" in {} is not a model setting and is ignored.", key, source));
}

void applyAll(const SettingsByName& values, const std::string& source, ModelSettings& settings) {
    for (const auto& [key, text] : values) {
        try {
            if (!setters().contains(key))
                handleUnknownKey(key, source, settings);
            else if (text != "null")
                setters().at(key)(settings, JsonDocument(text, JsonAuthor::Framemill).root());
        } catch (const Expected& expected) {
            throw UnsupportedModel(
                fmt::format("\"{}\" in {} must be {}, not {:.80}.", key, source, expected.form, text));
        }
    }
}

}  // namespace

MissingSetting::MissingSetting(const ModelSpec& spec, Question question)
    : UnsupportedModel(fmt::format("Model '{}' {}. Add \"{}\", {}, to {}.", spec.id, question.problem,
                                   question.key,
                                   question.choices.empty() ? "as " + question.form : oneOf(question.choices),
                                   settingsFileOf(spec.info.file).string())),
      m_question(std::make_shared<Question>(std::move(question))) {}

ModelSettings readModelSettings(const std::filesystem::path& network,
                                const std::map<std::string, std::string>& metadata,
                                std::string_view overrides) {
    ModelSettings settings;
    const std::filesystem::path file = settingsFileOf(network);
    const SettingsByName saved =
        std::filesystem::exists(file) ? readSettingsFile(file, settings.files) : SettingsByName();
    const SettingsByName given = parseSettings(overrides);
    SettingsByName own = given;
    own.insert(saved.begin(), saved.end());
    // What is overridden may well be nonsense.
    const auto applyUnlessIn = [&](const SettingsByName& stronger, SettingsByName values,
                                   const std::string& source) {
        for (const auto& [key, text] : stronger)
            if (text != "null") values.erase(key);
        applyAll(values, source, settings);
    };
    applyUnlessIn(own, settingsFromMetadata(metadata), "the metadata of " + network.string());
    settings.exportedClassCount = int(settings.classNames.size());
    applyUnlessIn(own, settingsFromPackage(network, settings.files), "the package of " + network.string());
    applyUnlessIn(given, saved, file.string());
    applyAll(given, "the given settings", settings);
    const auto isOwn = [&](const char* key) { return own.contains(key) && own.at(key) != "null"; };
    settings.isInputSizeOwn = isOwn("input_size");
    settings.isResizeModeOwn = isOwn("resize_mode");
    settings.isPaddingOwn = isOwn("padding_value");
    settings.isRoboflowPackage = isRoboflowPackage(network);
    return settings;
}

std::filesystem::path settingsFileOf(const std::filesystem::path& network) {
    return std::filesystem::path(network).replace_extension(".json");
}

std::vector<std::string> layoutNames() {
    return namesOf(layouts);
}

std::vector<std::string> taskNames() {
    return namesOf(tasks);
}

std::vector<std::string> resizeModeNames() {
    return namesOf(resizeModes);
}

std::string taskName(TrainedTask task) {
    return std::ranges::find(tasks, task, &Choice<TrainedTask>::second)->first;
}

std::string resizeModeName(ResizeMode mode) {
    return std::ranges::find(resizeModes, mode, &Choice<ResizeMode>::second)->first;
}

std::string layoutName(Layout layout) {
    return std::ranges::find(layouts, layout, &Choice<Layout>::second)->first;
}

}  // namespace framemill::models

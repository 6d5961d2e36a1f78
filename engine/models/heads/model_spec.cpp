#include "engine/models/heads/model_spec.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/models/heads/class_regions.h"
#include "engine/models/heads/coco_names.h"
#include "engine/models/heads/layout_recognition.h"
#include "engine/models/heads/model_outputs.h"
#include "engine/models/onnx/signature.h"

namespace framemill::models {
namespace {

void checkInputs(const ModelSpec& spec, const ModelSignature& signature) {
    const auto refuse = [&](const std::string& problem) {
        throw UnsupportedModel(fmt::format(
            "Model '{}' {}, but must take one float image as [batch, 3, height, width]. Export it again.",
            spec.id, problem));
    };
    if (signature.inputs.empty()) refuse("has no input");
    const onnx::Port& image = signature.inputs[0];
    if (image.shape.size() != 4 || (image.shape[1] != 3 && image.shape[1] != 1 && image.shape[1] != -1))
        refuse(fmt::format("takes '{}' as {}", image.name, image.shape));
    if (image.type != onnx::ElementType::Float32 && image.type != onnx::ElementType::Float16)
        refuse(fmt::format("takes '{}' as neither float32 nor float16", image.name));
    constexpr int largestBatch = 1024;
    if (image.shape[0] > largestBatch ||
        std::max(image.shape[2], image.shape[3]) > ModelSettings::maxInputSide)
        throw UnsupportedModel(fmt::format(
            "Model '{}' takes {}, but the limits are a batch of {} and {} pixels a side. Export it smaller.",
            spec.id, image.shape, largestBatch, ModelSettings::maxInputSide));
    for (const onnx::Port& other : std::span(signature.inputs).subspan(1))
        if (other.name != "pixel_mask" && other.name != "orig_target_sizes")
            refuse(fmt::format("also wants an input '{}'", other.name));
}

Size inputSize(const ModelSpec& spec, const onnx::Port& image, const ModelSettings& settings) {
    const Size fixed{int(image.shape[3]), int(image.shape[2])};
    if (fixed.width > 0 && fixed.height > 0) {
        if (settings.inputSize && *settings.inputSize != fixed && settings.isInputSizeOwn)
            throw UnsupportedModel(
                fmt::format("Model '{}' was exported for {} x {} pixels only. Remove \"input_size\" from {}, "
                            "or export it again.",
                            spec.id, fixed.width, fixed.height, settingsFileOf(spec.info.file).string()));
        return fixed;
    }
    if (!settings.inputSize)
        throw MissingSetting(
            spec, {.key = "input_size",
                   .problem = "takes pictures of any size, and does not say which it was trained on",
                   .form = "[height, width]"});
    return {fixed.width > 0 ? fixed.width : settings.inputSize->width,
            fixed.height > 0 ? fixed.height : settings.inputSize->height};
}

/// What each family's own code does.
void setUsualPreprocessing(ModelSpec& spec, bool isUltralytics) {
    const InputColors imageNet{.mean = {0.485F, 0.456F, 0.406F}, .deviation = {0.229F, 0.224F, 0.225F}};
    switch (spec.layout) {
    case Layout::YoloV8:
    case Layout::YoloV5:
    case Layout::EndToEnd:
    case Layout::YoloV10: spec.colors.padding = 114; break;
    case Layout::Yolox:
    case Layout::YoloxDecoded:
        spec.resizeMode = ResizeMode::LetterboxTopLeft;
        spec.colors = {.isRgb = false, .padding = 114, .divisor = 1};
        break;
    case Layout::RfDetr:
    case Layout::Detr: spec.colors = imageNet; [[fallthrough]];
    case Layout::RtDetr:
    case Layout::RtDetrList:
    case Layout::DFine: spec.resizeMode = ResizeMode::Stretch; break;
    case Layout::Semantic:
        if (isUltralytics) {
            spec.colors.padding = 114;
            break;
        }
        spec.resizeMode = ResizeMode::Stretch;
        spec.colors = imageNet;
        break;
    case Layout::Classifier:
        spec.resizeMode = ResizeMode::ShorterSideCrop;
        if (isUltralytics) break;
        spec.colors = imageNet;
        spec.cropFraction = 0.875;
    }
}

void setPreprocessing(ModelSpec& spec, const ModelSettings& settings, bool isUltralytics) {
    setUsualPreprocessing(spec, isUltralytics);
    spec.adjustments = settings.adjustments;
    spec.resizeMode = settings.resizeMode.value_or(spec.resizeMode);
    spec.cropFraction = settings.cropFraction.value_or(spec.cropFraction);
    InputColors& colors = spec.colors;
    colors.isRgb = settings.isRgb.value_or(colors.isRgb);
    colors.divisor = settings.divisor.value_or(colors.divisor);
    colors.padding =
        settings.padding.value_or(spec.resizeMode == ResizeMode::CenterCrop ? 0 : colors.padding);
    if (settings.normalization) {
        colors.mean = (*settings.normalization)[0];
        colors.deviation = (*settings.normalization)[1];
    }
    spec.assumesPreprocessing = (spec.layout == Layout::Classifier || spec.layout == Layout::Semantic) &&
                                !isUltralytics && !settings.normalization;
    if (spec.assumesPreprocessing)
        spec.notes.push_back(
            fmt::format("Model '{}' does not state its pre-processing, so it gets ImageNet's. If it was "
                        "trained otherwise, set "
                        "\"resize_mode\" and \"normalization\" in {}.",
                        spec.id, settingsFileOf(spec.info.file).string()));
    if (spec.adjustments.contrast == Contrast::AdaptiveEqualization)
        spec.notes.push_back(fmt::format(
            "Model '{}' asks for adaptive equalization, which is close to Roboflow's but not the same.",
            spec.id));
}

void setClasses(ModelSpec& spec, const ModelSettings& settings) {
    spec.classCount = settings.exportedClassCount;
    const std::set removed(settings.removedClassNames.begin(), settings.removedClassNames.end());
    for (int id = 0; id < std::ssize(settings.classNames); ++id) {
        if (removed.contains(settings.classNames[id]))
            spec.removedClasses.push_back(id);
        else
            spec.info.classNames.push_back(settings.classNames[id]);
    }
    if (settings.classNames.empty())
        spec.notes.push_back(
            fmt::format("Model '{}' does not name its classes, so they are numbered. To name them, set "
                        "\"class_names\" in {} "
                        "to a list, or to \"coco\", \"coco-91\" or \"imagenet\".",
                        spec.id, settingsFileOf(spec.info.file).string()));
}

void setKeypoints(ModelSpec& spec, const ModelSettings& settings) {
    if (!settings.keypointShape)
        throw MissingSetting(spec, {.key = "keypoint_shape",
                                    .problem = "does not say how many keypoints it has",
                                    .form = "[points, 3]"});
    spec.keypointCount = (*settings.keypointShape)[0];
    spec.keypointValues = (*settings.keypointShape)[1];
    spec.keypointNames = settings.keypointNames;
    const bool isCocoPerson =
        spec.keypointCount == 17 && settings.classNames == std::vector<std::string>{"person"};
    if (spec.keypointNames.empty() && isCocoPerson) spec.keypointNames[0] = cocoKeypointNames();
}

Task taskOf(TrainedTask task) {
    switch (task) {
    case TrainedTask::Segment: return Task::Segmentation;
    case TrainedTask::Pose: return Task::Keypoints;
    case TrainedTask::Classify: return Task::Classification;
    case TrainedTask::Semantic: return Task::SemanticSegmentation;
    default: return Task::Detection;
    }
}

double usualConfidence(const ModelSpec& spec, const ModelSignature& signature) {
    if (spec.layout == Layout::Classifier) return 0.5;
    const auto stated = [&](const char* key) {
        return signature.metadata.contains(key) ? signature.metadata.at(key) : "";
    };
    const bool isYolo26 = (spec.layout == Layout::EndToEnd && stated("end2end") == "True") ||
                          toLowerAscii(stated("description")).starts_with("ultralytics yolo26");
    if (isYolo26) return 0.25;
    return spec.layout == Layout::Semantic ? 0.5 : 0.4;
}

int classesOf(const DetectionHead& head) {
    if (head.scoring == Scoring::Listed) return 0;
    const bool hasOnlyClasses =
        head.scoring == Scoring::BestClass || head.scoring == Scoring::SigmoidOfEveryClass;
    return head.scores.columns - (hasOnlyClasses ? 0 : 1);
}

/// Refuses a wrong layout now instead of at the first image, if the file states its shapes. Gives the number
/// of classes that they show, or 0.
int checkOutputs(const ModelSpec& spec, const ModelSignature& signature, const std::vector<int>& read) {
    std::vector<OutputTensor> outputs;
    for (const int index : read) {
        std::vector<int64_t> shape = signature.outputs[index].shape;
        if (shape.empty()) return 0;
        shape[0] = 1;
        if (std::ranges::min(shape) <= 0) return 0;
        outputs.push_back(OutputTensor::contiguous(nullptr, false, std::move(shape)));
    }
    if (spec.layout == Layout::Semantic) return int(outputs[0].shape[1]);
    return spec.layout == Layout::Classifier ? classesOfClassifier(spec, outputs)
                                             : classesOf(interpretDetector(spec, outputs, false).head);
}

/// The extents that the file fixes, and `usual` for the others.
Shape statedOr(Shape stated, const Shape& usual) {
    stated.resize(usual.size());
    for (size_t axis = 0; axis < usual.size(); ++axis)
        if (stated[axis] <= 0) stated[axis] = usual[axis];
    return stated;
}

}  // namespace

std::vector<InputSpec> pictureInputs(const ModelSignature& signature, Size size, const InputColors& colors) {
    std::vector<InputSpec> inputs;
    int64_t batch = 1;
    for (const onnx::Port& port : signature.inputs) {
        if (inputs.empty()) {
            batch = statedOr(port.shape, {1})[0];
            inputs.push_back({port.name, {batch, colors.channels, size.height, size.width}, colors});
        } else if (port.name == "pixel_mask") {
            inputs.push_back({.name = port.name,
                              .shape = statedOr(port.shape, {batch, size.height, size.width}),
                              .constant = {1}});
        } else if (port.name == "orig_target_sizes") {
            inputs.push_back({.name = port.name,
                              .shape = statedOr(port.shape, {batch, 2}),
                              .constant = {float(size.width), float(size.height)}});
        }
    }
    return inputs;
}

ModelSpec readModelSpec(const std::filesystem::path& file, const std::string& id,
                        std::string_view overrides) {
    const ModelSignature signature = readSignature(file);
    const ModelSettings settings = readModelSettings(file, signature.metadata, overrides);
    ModelSpec spec{.id = id, .info = {.file = file}, .sourceFiles = {file}, .notes = settings.notes};
    for (const std::string& name : signature.weightFiles)
        spec.sourceFiles.push_back(file.parent_path() / name);
    spec.sourceFiles.insert(spec.sourceFiles.end(), settings.files.begin(), settings.files.end());
    if (signature.metadata.contains("license")) spec.licence = signature.metadata.at("license");
    checkInputs(spec, signature);
    spec.info.inputSize = inputSize(spec, signature.inputs[0], settings);

    const RecognizedLayout recognized = recognizeLayout(spec, signature, settings);
    spec.layout = recognized.layout;
    spec.info.task = taskOf(recognized.task);
    spec.isOriented = recognized.task == TrainedTask::Oriented;
    spec.info.defaultConfidence = settings.defaultConfidence.value_or(usualConfidence(spec, signature));
    spec.givesProbabilities = settings.givesProbabilities.value_or(
        signature.outputs[recognized.outputs[0]].activation != onnx::FinalActivation::None);

    setPreprocessing(spec, settings, isUltralyticsExport(signature));
    if (signature.inputs[0].shape[1] == 1) {
        spec.colors.channels = 1;
        spec.adjustments.grayscale = true;
    }
    setClasses(spec, settings);
    if (spec.layout == Layout::Semantic) checkSemanticModel(spec);
    if (spec.info.task == Task::Keypoints) setKeypoints(spec, settings);
    spec.outputClassCount = checkOutputs(spec, signature, recognized.outputs);

    NetworkSpec network{.id = id,
                        .file = file,
                        .inputs = pictureInputs(signature, spec.info.inputSize, spec.colors),
                        .mayLeaveSuppression = true};
    for (const int index : recognized.outputs) network.outputs.push_back(signature.outputs[index].name);
    spec.network = completeSpec(std::move(network), signature);
    return spec;
}

}  // namespace framemill::models

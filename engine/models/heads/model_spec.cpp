#include "engine/models/heads/model_spec.h"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/models/heads/class_names.h"
#include "engine/models/heads/class_regions.h"
#include "engine/models/heads/coco_names.h"
#include "engine/models/heads/layout_recognition.h"
#include "engine/models/heads/model_outputs.h"
#include "engine/models/heads/preprocessing.h"
#include "engine/models/heads/query_keypoints.h"
#include "engine/models/onnx/signature.h"

namespace framemill::models {
namespace {

/// The first input, as [batch, channels, height, width].
onnx::Port pictureOf(const ModelSignature& signature) {
    onnx::Port image = signature.inputs.at(0);
    image.shape = PictureAxes::of(image.shape).toOurs(image.shape);
    return image;
}

void checkInputs(const ModelSpec& spec, const ModelSignature& signature) {
    using enum onnx::ElementType;
    const auto refuse = [&](const std::string& problem) {
        throw UnsupportedModel(fmt::format(
            "Model '{}' {}, but must take one image of floats or bytes, such as [batch, 3, height, width]. "
            "Export it again.",
            spec.id, problem));
    };
    if (signature.inputs.empty()) refuse("has no input");
    const onnx::Port image = pictureOf(signature);
    if (image.shape.size() != 4 || (image.shape[1] != 3 && image.shape[1] != 1 && image.shape[1] != -1))
        refuse(fmt::format("takes '{}' as {}", image.name, signature.inputs[0].shape));
    if (image.type != Float32 && image.type != Float16 && image.type != UInt8)
        refuse(fmt::format("takes '{}' as neither float32, float16 nor uint8", image.name));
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

/// Points, and values for each; the points are 0 if nothing shows them.
std::array<int, 2> keypointShapeOf(const ModelSpec& spec, const ModelSettings& settings,
                                   const ModelSignature& signature, const std::vector<int>& outputs) {
    if (settings.keypointShape) return *settings.keypointShape;
    size_t longest = 0;
    for (const auto& [classId, names] : settings.keypointNames) longest = std::max(longest, names.size());
    if (longest > 0 || spec.layout != Layout::RfDetr) return {int(longest), 3};
    return {keypointsOfEachClass(signature.outputs[outputs[1]].shape, signature.outputs[outputs[2]].shape),
            3};
}

void setKeypoints(ModelSpec& spec, const ModelSettings& settings, std::array<int, 2> shape) {
    if (shape[0] == 0)
        throw MissingSetting(spec, {.key = "keypoint_shape",
                                    .problem = "does not say how many keypoints it has",
                                    .form = "[points, 3]"});
    spec.keypointCount = shape[0];
    spec.keypointValues = spec.layout == Layout::RfDetr ? 3 : shape[1];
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

/// Nothing but TensorRT runs that plug-in, so the graph ends before it, and we suppress.
void stopBeforePlugin(ModelSpec& spec, ModelSignature& signature) {
    if (!signature.pluginSuppression) return;
    const auto& [boxes, scores, takesCorners] = *signature.pluginSuppression;
    const onnx::ElementType type = signature.inputs[0].type == onnx::ElementType::Float16
                                       ? onnx::ElementType::Float16
                                       : onnx::ElementType::Float32;
    signature.outputs = {{boxes, type, {}}, {scores, type, {}}};
    spec.network.part = onnx::Part{signature.inputs, signature.outputs};
    spec.hasCornerBoxes = takesCorners;
}

void setLayout(ModelSpec& spec, const RecognizedLayout& recognized, const ModelSettings& settings,
               const ModelSignature& signature) {
    spec.layout = recognized.layout;
    spec.info.task = taskOf(recognized.task);
    spec.isOriented = recognized.task == TrainedTask::Oriented;
    spec.info.defaultConfidence = settings.defaultConfidence.value_or(usualConfidence(spec, signature));
    spec.givesProbabilities = settings.givesProbabilities.value_or(
        signature.outputs[recognized.outputs[0]].activation != onnx::FinalActivation::None);
    spec.gatesByObjectness = settings.isRoboflowPackage;
    spec.hasNormalizedBoxes = settings.hasNormalizedBoxes.value_or(false);
    // Ultralytics' metadata survive the way through TensorFlow, which changes the outputs.
    const bool isVouchedFor = isUltralyticsExport(signature) && !settings.layout &&
                              !PictureAxes::of(signature.inputs[0].shape).isChannelsLast;
    spec.needsTrial = !isVouchedFor && spec.layout != Layout::Classifier && spec.layout != Layout::Semantic;

    for (const int index : recognized.outputs) spec.network.outputs.push_back(signature.outputs[index].name);
    spec.network.mayLeaveSuppression = true;
    spec.network.lacksBatchAxis = spec.layout == Layout::YoloV7List || spec.layout == Layout::YoloNasList ||
                                  spec.layout == Layout::Torchvision;

    const Shape& boxes = signature.outputs[recognized.outputs[0]].shape;
    const size_t listAxis = spec.network.lacksBatchAxis ? 0 : 1;
    spec.info.fullLists = fullListsOf(spec.layout, listAxis < boxes.size() ? boxes[listAxis] : 0);
    spec.info.keepsWholeList = keepsWholeList(spec.layout);
}

int classesOf(const DetectionHead& head) {
    if (head.scoring == Scoring::Listed) return 0;
    const bool hasOnlyClasses = head.scoring == Scoring::BestClass ||
                                head.scoring == Scoring::SigmoidOfEveryClass ||
                                head.scoring == Scoring::SigmoidTimesObjectness;
    return head.scores.columns - (hasOnlyClasses ? 0 : 1);
}

/// Refuses a wrong layout now instead of at the first image, if the file states its shapes. Gives the number
/// of classes that they show, or 0.
int checkOutputs(const ModelSpec& spec, const ModelSignature& signature, const std::vector<int>& read) {
    std::vector<OutputTensor> outputs;
    for (const int index : read) {
        std::vector<int64_t> shape = signature.outputs[index].shape;
        if (shape.empty()) return 0;
        if (spec.network.lacksBatchAxis) shape.insert(shape.begin(), 1);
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
            batch = statedOr(pictureOf(signature).shape, {1})[0];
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
    ModelSignature signature = readSignature(file);
    const ModelSettings settings = readModelSettings(file, signature.metadata, overrides);
    ModelSpec spec{.id = id, .info = {.file = file}, .sourceFiles = {file}, .notes = settings.notes};
    for (const std::string& name : signature.weightFiles)
        spec.sourceFiles.push_back(file.parent_path() / name);
    spec.sourceFiles.insert(spec.sourceFiles.end(), settings.files.begin(), settings.files.end());
    if (signature.metadata.contains("license")) spec.licence = signature.metadata.at("license");
    checkInputs(spec, signature);
    spec.info.inputSize = inputSize(spec, pictureOf(signature), settings);
    spec.network = {.id = id, .file = file};
    stopBeforePlugin(spec, signature);

    const RecognizedLayout recognized = recognizeLayout(spec, signature, settings);
    setLayout(spec, recognized, settings, signature);
    setPreprocessing(spec, settings, signature);
    if (pictureOf(signature).shape[1] == 1) {
        spec.colors.channels = 1;
        spec.adjustments.grayscale = true;
    }
    if (spec.info.task == Task::Keypoints)
        setKeypoints(spec, settings, keypointShapeOf(spec, settings, signature, recognized.outputs));
    spec.classCount = settings.exportedClassCount;
    spec.outputClassCount = checkOutputs(spec, signature, recognized.outputs);
    setClasses(spec, settings);
    if (spec.layout == Layout::Semantic) checkSemanticModel(spec);

    spec.network.inputs = pictureInputs(signature, spec.info.inputSize, spec.colors);
    spec.network = completeSpec(spec.network, signature);
    return spec;
}

}  // namespace framemill::models

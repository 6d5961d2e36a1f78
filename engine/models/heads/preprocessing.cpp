#include "engine/models/heads/preprocessing.h"

#include <fmt/format.h>

#include "engine/models/heads/layout_recognition.h"

namespace framemill::models {
namespace {

/// What each family's own code does.
void setUsualPreprocessing(ModelSpec& spec, const ModelSignature& signature) {
    const InputColors imageNet{.mean = {0.485F, 0.456F, 0.406F}, .deviation = {0.229F, 0.224F, 0.225F}};
    const bool isUltralytics = isUltralyticsExport(signature);
    // Of the networks that DeepStream's scripts export, YOLOX alone decodes with an exponential.
    const bool wrapsYolox = spec.layout == Layout::DeepStream && signature.operators.contains("Exp");
    switch (wrapsYolox ? Layout::Yolox : spec.layout) {
    case Layout::Yolox:
    case Layout::YoloxDecoded:
        spec.resizeMode = ResizeMode::LetterboxTopLeft;
        spec.colors = {.isRgb = false, .padding = 114, .divisor = 1};
        break;
    case Layout::Torchvision:
        // Its graph normalises, and pads with the mean colour.
        spec.resizeMode = ResizeMode::LetterboxTopLeft;
        spec.colors.padding = 114;
        break;
    case Layout::RfDetr:
    case Layout::Detr: spec.colors = imageNet; [[fallthrough]];
    case Layout::DFine: spec.colors.filter = ResizeFilter::Antialiased; [[fallthrough]];
    case Layout::RtDetr:
    case Layout::RtDetrList: spec.resizeMode = ResizeMode::Stretch; break;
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
        if (!isUltralytics) spec.colors = imageNet;
        break;
    default: spec.colors.padding = 114;
    }
}

/// Roboflow does not always do what a package says.
void followRoboflow(ModelSpec& spec, const ModelSettings& settings, bool isUltralytics) {
    if (spec.layout == Layout::RfDetr) {
        if (settings.fitsLongerEdge || !settings.datasetSize) spec.resizeMode = ResizeMode::Stretch;
    } else if (settings.fitsLongerEdge && spec.layout == Layout::Classifier && !isUltralytics) {
        spec.resizeMode = ResizeMode::Stretch;
    } else if (settings.fitsLongerEdge && !settings.isPaddingOwn) {
        spec.colors.padding = 127;
    }
}

void setColors(InputColors& colors, const ModelSettings& settings, bool takesBytes) {
    colors.isRgb = settings.isRgb.value_or(colors.isRgb);
    colors.filter = settings.resizeFilter.value_or(colors.filter);
    colors.divisor = takesBytes ? 1 : settings.divisor.value_or(colors.divisor);
    if (takesBytes) {
        colors.mean = {0, 0, 0};
        colors.deviation = {1, 1, 1};
    } else if (settings.normalization) {
        colors.mean = (*settings.normalization)[0];
        colors.deviation = (*settings.normalization)[1];
    }
}

void notePreprocessing(ModelSpec& spec) {
    if (spec.assumesPreprocessing)
        spec.notes.push_back(
            fmt::format("Model '{}' does not state its pre-processing, so it gets ImageNet's. If it was "
                        "trained otherwise, set \"resize_mode\" and \"normalization\" in {}.",
                        spec.id, settingsFileOf(spec.info.file).string()));
    if (spec.adjustments.contrast == Contrast::AdaptiveEqualization)
        spec.notes.push_back(fmt::format(
            "Model '{}' asks for adaptive equalization, which is close to Roboflow's but not the same.",
            spec.id));
}

}  // namespace

void setPreprocessing(ModelSpec& spec, const ModelSettings& settings, const ModelSignature& signature) {
    const bool isUltralytics = isUltralyticsExport(signature);
    setUsualPreprocessing(spec, signature);
    spec.adjustments = settings.adjustments;
    spec.resizeMode = settings.resizeMode.value_or(spec.resizeMode);
    spec.colors.padding =
        settings.padding.value_or(spec.resizeMode == ResizeMode::CenterCrop ? 0 : spec.colors.padding);
    if (settings.isRoboflowPackage && !settings.isResizeModeOwn)
        followRoboflow(spec, settings, isUltralytics);
    if (spec.layout == Layout::RfDetr && spec.resizeMode == ResizeMode::Letterbox)
        spec.letterboxSize = settings.datasetSize;
    // That is torchvision's and timm's way, which resize with Pillow.
    const bool cropsForClassifier =
        spec.layout == Layout::Classifier && spec.resizeMode == ResizeMode::ShorterSideCrop;
    if (cropsForClassifier) spec.colors.filter = ResizeFilter::Antialiased;
    spec.cropFraction = settings.cropFraction.value_or(cropsForClassifier && !isUltralytics ? 0.875 : 1);

    // A network that takes bytes does its own scaling.
    const bool takesBytes = signature.inputs[0].type == onnx::ElementType::UInt8;
    setColors(spec.colors, settings, takesBytes);
    spec.assumesPreprocessing = (spec.layout == Layout::Classifier || spec.layout == Layout::Semantic) &&
                                !isUltralytics && !settings.normalization && !takesBytes;
    notePreprocessing(spec);
}

}  // namespace framemill::models

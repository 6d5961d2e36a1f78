#include "engine/blocks/models/model_fields.h"

#include <fmt/format.h>

namespace framemill::blocks {
namespace {

const char* nameOf(models::Task task) {
    switch (task) {
    case models::Task::Segmentation: return "instance segmentation";
    case models::Task::Keypoints: return "keypoint detection";
    case models::Task::Classification: return "classification";
    case models::Task::SemanticSegmentation: return "semantic segmentation";
    case models::Task::Outlining: return "outlining boxes";
    case models::Task::FindingByName: return "finding by name";
    case models::Task::Embedding: return "comparing images with texts";
    default: return "object detection";
    }
}

}  // namespace

void requireTask(const Services& services, const char* field, const std::string& modelId,
                 models::Task task) try {
    if (!services.models) return;
    const models::Task actual = services.models->describe(modelId).task;
    // Masks and keypoints come with boxes, so such models serve an object detection block too.
    const bool hasBoxes = actual == models::Task::Segmentation || actual == models::Task::Keypoints;
    if (actual == task || (task == models::Task::Detection && hasBoxes)) return;
    throw FieldError(
        field,
        fmt::format("'{}' is a model for {}, but this block needs one for {}. Change the block or the model.",
                    modelId, nameOf(actual), nameOf(task)));
} catch (const UnsupportedModel& error) {
    throw FieldError(field, error.what());
}

void ModelFields::declareInputs(Fields& f) {
    f("images", image, {.help = FM_TR("block", "The image, slice or crop to look at."), .alias = "image"});
    declareModelId(f);
}

void ModelFields::declareModelId(Fields& f) {
    f("model_id", modelId,
      {.help = FM_TR("block", "The model: its file's name in a models folder, without .onnx."),
       .required = true,
       .role = FieldRole::ModelId});
}

void ModelFields::declare(Fields& f, bool hasBestMode) {
    declareInputs(f);
    f.ignore("disable_active_learning");
    f.ignore("active_learning_target_dataset");
    if (f.version() >= 3) return declareConfidenceMode(f, hasBestMode);
    f("confidence", confidence,
      {.help = FM_TR("block", "Results that score lower are left out."),
       .min = 0,
       .max = 1,
       .role = FieldRole::Confidence});
}

void ModelFields::declareConfidenceMode(Fields& f, bool hasBestMode) {
    if (hasBestMode) confidenceMode = ConfidenceMode::Best;  // the default that forms and docs show
    f("confidence_mode", confidenceMode,
      {.help = FM_TR("block", "Whether to use the model's usual threshold or custom_confidence."),
       .choices = hasBestMode ? "default|custom|best" : "default|custom"});
    f("custom_confidence", customConfidence,
      {.help = FM_TR("block", "In custom mode, results that score lower are left out."),
       .min = 0,
       .max = 1,
       .role = FieldRole::Confidence,
       .onlyIf = {"confidence_mode", "custom"}});
}

void ModelFields::check(const Services& services, models::Task task) const {
    if (confidenceMode == ConfidenceMode::Custom && !customConfidence)
        throw FieldError("custom_confidence", "it is required when confidence_mode is 'custom'.");
    requireTask(services, "model_id", modelId, task);
}

double ModelFields::threshold(int version, double byDefault) const {
    return version <= 2 ? confidence : thresholdOfMode(byDefault);
}

double ModelFields::thresholdOfMode(double byDefault) const {
    // `best` stands for thresholds that Roboflow's platform measured, and means `default` where it has none.
    return confidenceMode == ConfidenceMode::Custom ? *customConfidence : byDefault;
}

void ModelOutputs::declare(Fields& f, int firstVersionWithModelId) {
    f("inference_id", inferenceId, {.help = FM_TR("block", "An id for this run of the model.")});
    if (f.version() >= firstVersionWithModelId)
        f("model_id", modelId, {.help = FM_TR("block", "The model that was used.")});
}

}  // namespace framemill::blocks

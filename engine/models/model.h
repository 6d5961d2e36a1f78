#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/errors.h"
#include "engine/vision/detections.h"
#include "engine/vision/image.h"

namespace framemill::models {

enum class Task {
    Detection,
    Segmentation,
    Keypoints,
    Classification,
    SemanticSegmentation,
    Outlining,
    FindingByName,
    Embedding,
};

/// What is known of a model without loading it.
struct ModelInfo {
    std::filesystem::path file;
    Task task = Task::Detection;
    Size inputSize;
    std::vector<std::string> classNames;
    /// The threshold of the confidence modes `default` and `best`.
    double defaultConfidence = 0.4;
    /// Of a network that lists its objects itself: the numbers of objects that show its list to be full.
    std::vector<int> fullLists = {};
    /// As in Roboflow, DetectOptions::maxDetections does not apply to it.
    bool keepsWholeList = false;

    /// A class without a name is named by its number.
    std::string className(int id) const {
        return id < std::ssize(classNames) ? classNames[id] : std::to_string(id);
    }
};

struct DetectOptions {
    float confidence = 0.4F;
    float iouThreshold = 0.3F;
    int maxDetections = 300;
    bool classAgnostic = false;

    bool operator==(const DetectOptions&) const = default;
};

/// How a classifier's raw outputs become scores, unless the model has done that itself.
enum class Labels { Single, Multiple };

struct PromptedMask {
    /// Clear if the model sees nothing there.
    Mask mask;
    /// The overlap with the true mask that the model expects, from 0 to 1.
    float quality = 0;
};

/// Which of an outlining model's masks is taken: the best of its alternatives, or the one that it makes for a
/// prompt with a single meaning.
enum class Proposal { Best, Single };

/// Texts for a model, which encodes each one once.
struct Texts {
    using Tokens = std::vector<float>;

    std::vector<std::string> texts;
    /// Takes the model's tokenizer.json and the texts that are new to it.
    std::function<std::vector<Tokens>(const std::filesystem::path&, const std::vector<std::string>&)>
        tokenize;
};

using Vectors = std::vector<std::vector<float>>;

/// A loaded model, on the CPU or the GPU. Thread-safe. It takes any number of images of any sizes and
/// splits them into batches itself; an image's result does not depend on its neighbours.
/// Throws StepError, OutOfMemory, GpuError, Stopped soon after `stop` is requested, and UnsupportedModel for
/// what is not its task.
class Model {
public:
    virtual ~Model() = default;

    /// For each image its objects, best first, with box (whole pixels), confidence, class id and name; and
    /// by task the mask, or every keypoint of the skeleton. Ids and provenance are left to the caller.
    /// Semantic segmentation gives one masked row for each class that has pixels, in the classes' order.
    virtual std::vector<Detections> detect(std::span<const Image>, const DetectOptions&,
                                           const std::stop_token&) const {
        refuseTask();
    }
    /// For each image the score of every class, from 0 to 1.
    virtual Vectors classify(std::span<const Image>, Labels, const std::stop_token&) const { refuseTask(); }
    /// For each image a mask for each of its boxes. One without boxes gets one mask, of what the model takes
    /// for its subject.
    virtual std::vector<std::vector<PromptedMask>> outline(std::span<const Image>,
                                                           std::span<const std::vector<Box>>, Proposal,
                                                           const std::stop_token&) const {
        refuseTask();
    }
    /// Like detect(), with the texts for classes and boxes that are not rounded.
    virtual std::vector<Detections> find(std::span<const Image>, const Texts&, const DetectOptions&,
                                         const std::stop_token&) const {
        refuseTask();
    }
    /// Both give vectors of one space, which are not normalised.
    virtual Vectors embedImages(std::span<const Image>, const std::stop_token&) const { refuseTask(); }
    virtual Vectors embedTexts(const Texts&, const std::stop_token&) const { refuseTask(); }

private:
    [[noreturn]] static void refuseTask() {
        throw UnsupportedModel("The model is made for another task. Change the block or the model.");
    }
};

/// Where a classifier is cut short to give embeddings: before its last linear layer, or after it.
enum class Cut { Features, Logits };

struct Embeddings {
    /// One for each image.
    std::vector<std::vector<float>> vectors;
    /// Equal for models that prepare their pictures alike.
    std::string preprocessing;
};

/// Finds models by a Workflow's `model_id`. Thread-safe; what it returns lives as long as it does.
/// Throws UnsupportedModel, with the remedy, for a model that is missing or cannot be run.
class ModelSource {
public:
    virtual ~ModelSource() = default;

    virtual const ModelInfo& describe(const std::string& modelId) = 0;
    virtual const Model& load(const std::string& modelId) = 0;
    /// Runs a classifier up to the cut, and also throws as Model does. Without images it loads nothing, and
    /// only checks that the model can be cut there.
    virtual Embeddings embed(const std::string& modelId, Cut, std::span<const Image>,
                             const std::stop_token&) {
        throw UnsupportedModel("Model '" + modelId + "' gives no embeddings.");
    }
};

}  // namespace framemill::models

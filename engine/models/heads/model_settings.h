#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/errors.h"
#include "engine/models/heads/model_spec.h"

namespace framemill::models {

/// A task as trainers name it.
enum class TrainedTask { Detect, Segment, Pose, Oriented, Classify, Semantic };

/// What is stated about a model. Whatever is missing is recognised or takes its layout's default.
struct ModelSettings {
    static constexpr int maxInputSide = 8192;

    /// The settings files that were read.
    std::vector<std::filesystem::path> files;
    std::vector<std::string> notes;

    std::optional<Layout> layout;
    std::optional<TrainedTask> task;
    std::optional<Size> inputSize;
    /// The size comes from the settings file, not from the time of training.
    bool isInputSizeOwn = false;
    /// Roboflow's files lie beside the network, so it is run as Roboflow runs it.
    bool isRoboflowPackage = false;
    std::optional<ResizeMode> resizeMode;
    /// These two come from the settings file, not from a package.
    bool isResizeModeOwn = false;
    bool isPaddingOwn = false;
    /// The mode is "fit-longer-edge", which each family replaces in its own way.
    bool fitsLongerEdge = false;
    /// The size to which Roboflow resized the pictures of the dataset.
    std::optional<Size> datasetSize;
    std::optional<ResizeFilter> resizeFilter;
    std::optional<double> cropFraction;
    std::optional<uint8_t> padding;
    std::optional<bool> isRgb;
    std::optional<float> divisor;
    /// Means, then deviations.
    std::optional<std::array<std::array<float, 3>, 2>> normalization;
    PictureAdjustments adjustments;

    std::optional<bool> hasNormalizedBoxes;
    /// An empty one is a blank line, which may hold a class's place or be a slip.
    std::vector<std::string> classNames;
    std::vector<std::string> removedClassNames;
    /// The number of classes that the exporter named; 0 if it named none.
    int exportedClassCount = 0;
    /// Points, and values for each.
    std::optional<std::array<int, 2>> keypointShape;
    /// By class id; -1 stands for every class.
    std::map<int, std::vector<std::string>> keypointNames;
    std::optional<bool> givesProbabilities;
    std::optional<double> defaultConfidence;
};

/// A model that cannot be read without a setting, or without another value of it.
class MissingSetting : public UnsupportedModel {
public:
    struct Question {
        /// As in a settings file.
        std::string key;
        /// Completes "The model ...".
        std::string problem;
        /// The possible values, if they are few.
        std::vector<std::string> choices;
        /// Otherwise their form, such as "[height, width]".
        std::string form;
    };

    /// The message tells the user what to add to the settings file of `spec`'s model.
    MissingSetting(const ModelSpec& spec, Question question);

    const Question& question() const { return *m_question; }

private:
    std::shared_ptr<const Question> m_question;
};

/// Gathers, each overriding those before it: the network's `metadata`, a transformers or Roboflow package
/// around it, its settings file, and the JSON object `overrides`. Throws UnsupportedModel, naming the file
/// and the setting at fault.
ModelSettings readModelSettings(const std::filesystem::path& network,
                                const std::map<std::string, std::string>& metadata,
                                std::string_view overrides);

/// X.json for X.onnx, whether or not it exists.
std::filesystem::path settingsFileOf(const std::filesystem::path& network);

/// The values of "layout", "task" and "resize_mode".
std::vector<std::string> layoutNames();
std::vector<std::string> taskNames();
std::vector<std::string> resizeModeNames();
std::string taskName(TrainedTask task);
std::string resizeModeName(ResizeMode mode);

}  // namespace framemill::models

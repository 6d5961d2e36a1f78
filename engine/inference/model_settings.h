#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/inference/model_spec.h"

namespace framemill {

/// A task as trainers name it.
enum class TrainedTask { Detect, Segment, Pose, Oriented, Classify };

/// What is stated about a model. Whatever is missing is recognised or takes its layout's default.
struct ModelSettings {
    /// The settings files that were read.
    std::vector<std::filesystem::path> files;
    std::vector<std::string> notes;

    std::optional<Layout> layout;
    std::optional<TrainedTask> task;
    std::optional<Size> inputSize;
    /// The size comes from the settings file, not from the time of training.
    bool isInputSizeOwn = false;
    std::optional<ResizeMode> resizeMode;
    std::optional<double> cropFraction;
    std::optional<uint8_t> padding;
    std::optional<bool> isRgb;
    std::optional<float> divisor;
    /// Means, then deviations.
    std::optional<std::array<std::array<float, 3>, 2>> normalization;
    PictureAdjustments adjustments;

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

/// Gathers, each overriding those before it: the network's `metadata`, a transformers or Roboflow package
/// around it, and its settings file. Throws UnsupportedModel, naming the file and the setting at fault.
ModelSettings readModelSettings(const std::filesystem::path& network,
                                const std::map<std::string, std::string>& metadata);

/// X.json for X.onnx, whether or not it exists.
std::filesystem::path settingsFileOf(const std::filesystem::path& network);

/// "'yolov8', 'yolov5', ...", for messages.
std::string layoutChoices();

}  // namespace framemill

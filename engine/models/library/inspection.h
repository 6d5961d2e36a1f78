#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "engine/vision/geometry.h"

namespace framemill::models {

/// Values for the keys of a settings file (docs/reference/models.md), as a person types them: JSON, or else a
/// word. `class_names` may also be names between commas, or one on each line.
using SettingValues = std::map<std::string, std::string>;

/// Something that a model's files leave open.
struct SettingQuestion {
    std::string key;
    /// A sentence that says why it is asked.
    std::string reason;
    /// The possible values, if they are few.
    std::vector<std::string> choices;
    /// Otherwise their form, such as "[height, width]".
    std::string form;
    /// Without an answer the model cannot run. Otherwise it runs on the assumption that `reason` states.
    bool isRequired = false;

    /// How the command line answers it: "--set task=detect|pose|obb".
    std::string asOption() const;
};

/// What there is to know about a model.
struct ModelReport {
    std::string id;
    /// The network, or the manifest of several.
    std::filesystem::path file;
    /// With external weights and settings.
    int64_t bytes = 0;
    /// As its publisher or its file states it; empty if neither does.
    std::string licence;
    /// The address or the path that a model of the library came from.
    std::string source;

    /// Why it cannot run, with the remedy. If this is not empty, only `questions` is filled below.
    std::string problem;
    /// Required ones come one at a time, since an answer decides what else is open: inspect it again with
    /// each.
    std::vector<SettingQuestion> questions;

    /// The names of a NetworkSet's. Its task is its architecture's, or "networks". It has no layout or
    /// classes.
    std::vector<std::string> networks;
    /// These three in the words of the settings file: "segment", "yolov8", "letterbox".
    std::string task;
    std::string layout;
    std::string resizeMode;
    Size inputSize;
    /// Empty if the classes are only numbered.
    std::vector<std::string> classNames;
    /// 0 if neither names nor outputs show it.
    int classCount = 0;
    /// Empty if the CUDA back end can run it, or all but its end; else why not. Nothing if that was not
    /// checked, or if it depends on shapes that a network of a set leaves open.
    std::optional<std::string> gpuObstacle;

    bool isUsable() const { return problem.empty(); }
};

/// The check compiles the network, which needs no GPU but takes up to a few seconds for a large one.
enum class GpuCheck { Skip, Compile };
/// The trial runs a detector whose layout is not certain on one picture, on the CPU.
enum class Trial { Skip, Run };

/// Examines an ONNX file or a model's folder, as if `settings` were in its settings file.
/// Whatever is wrong with it ends up in `problem`. Its id is the one that its name suggests. Thread-safe.
ModelReport inspectModel(const std::filesystem::path& path, const SettingValues& settings = {},
                         GpuCheck gpuCheck = GpuCheck::Compile, Trial trial = Trial::Skip);

/// A valid id made of a file's or folder's name.
std::string suggestedModelId(const std::filesystem::path& path);

/// One object, as `framemill models inspect --json` prints it.
std::string toJson(const ModelReport& report);

}  // namespace framemill::models

#pragma once

// What a PyTorch checkpoint's bytes tell without being loaded. All throw Refusal for a file that cannot be
// read, or that no exporter of ours takes.

#include <filesystem>
#include <optional>
#include <string>

#include "engine/models/library/inspection.h"

namespace framemill::models {

/// The Python package that exports it: "ultralytics", "yolov5" or "rfdetr".
std::string exporterOf(const std::filesystem::path& checkpoint);

/// Whether it has the name of one of MegaDetector's published files.
bool isMegaDetector(const std::filesystem::path& checkpoint);

/// How a YOLO's pictures were resized, if its name or the dataset that it names shows that.
SettingValues settingsOfCheckpoint(const std::filesystem::path& checkpoint);

/// What is still open after those and `given`. A YOLO's trainer letterboxes, but Roboflow has usually
/// stretched the dataset before, and the weights do not show it.
std::optional<SettingQuestion> questionOnCheckpoint(const std::filesystem::path& checkpoint,
                                                    const SettingValues& given);

}  // namespace framemill::models

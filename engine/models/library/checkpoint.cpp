#include "engine/models/library/checkpoint.h"

#include <algorithm>
#include <array>
#include <cstring>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/files.h"
#include "engine/base/os/file.h"

namespace framemill::models {
namespace {

/// PyTorch writes the pickle first, uncompressed, and that names the classes, the layers and the dataset.
constexpr int64_t bytesOfPickle = 8 << 20;

std::string startOf(const std::filesystem::path& file) try {
    return File(file, File::Mode::Read).read(0, std::min(sizeOfFile(file), bytesOfPickle));
} catch (const StorageError&) {
    throw Refusal("Cannot read " + file.string() + ". Check the path and its permissions.");
}

/// The pickle's texts that end in ".yaml". Each follows an X and its length in four bytes.
std::vector<std::filesystem::path> yamlFilesIn(std::string_view pickle) {
    constexpr std::string_view ending = ".yaml";
    constexpr size_t longestPath = 1024, mostFiles = 64, header = 5;
    std::vector<std::filesystem::path> files;
    size_t end = 0;
    for (size_t seen = 0; seen < mostFiles && (end = pickle.find(ending, end)) != std::string::npos; ++seen) {
        end += ending.size();
        for (size_t length = ending.size(); length < longestPath && length + header <= end; ++length) {
            uint32_t stated = 0;
            std::memcpy(&stated, &pickle[end - length - sizeof stated], sizeof stated);
            if (stated == length && pickle[end - length - header] == 'X')
                files.emplace_back(pickle.substr(end - length, length));
        }
    }
    return files;
}

/// Those on which Ultralytics trains the weights that it publishes.
bool isStockDataset(const std::filesystem::path& description) {
    constexpr std::array names{"coco",     "coco-pose",      "DOTAv1",     "DOTAv1.0-ms",
                               "DOTAv1.5", "open-images-v7", "Objects365", "VisDrone"};
    return std::ranges::count(names, description.stem().string()) > 0;
}

/// Roboflow's export says what it did to the pictures, if it is still where it was for the training.
std::string resizeModeOfExport(const std::filesystem::path& description) {
    const std::filesystem::path notes = description.parent_path() / "README.roboflow.txt";
    std::error_code ignored;
    if (!description.is_absolute() || !std::filesystem::is_regular_file(notes, ignored)) return "";
    return startOf(notes).find("(Stretch)") == std::string::npos ? "letterbox" : "stretch";
}

/// The others treat every dataset alike.
bool isLetterboxingYolo(const std::filesystem::path& checkpoint) {
    const std::string start = startOf(checkpoint);
    return exporterOf(checkpoint) != "rfdetr" && start.find("\nClassificationModel") == std::string::npos &&
           start.find("\nRTDETR") == std::string::npos;
}

}  // namespace

std::string exporterOf(const std::filesystem::path& checkpoint) {
    const std::string start = startOf(checkpoint);
    const auto mentions = [&](const char* name) { return start.find(name) != std::string::npos; };
    if (mentions("ultralytics.nn.")) return "ultralytics";
    if (mentions("refpoint_embed") && mentions("backbone.0.projector")) return "rfdetr";
    // YOLOv7 and YOLOv9 are forks, with layers of their own in modules of the same names.
    if (mentions("models.yolo") && mentions("models.common\nC3\n")) return "yolov5";
    throw Refusal(fmt::format(
        "{} is not a checkpoint of Ultralytics, YOLOv5 or RF-DETR. Export it to ONNX with {}, and add that "
        "file.",
        checkpoint.string(),
        mentions("models.yolo") ? "its repository's `export.py`" : "the program that trained it"));
}

bool isMegaDetector(const std::filesystem::path& checkpoint) {
    const std::string name = checkpoint.filename();
    return name.starts_with("md_v5") || name.starts_with("md_v1000") || name.starts_with("MDV6-yolo");
}

SettingValues settingsOfCheckpoint(const std::filesystem::path& checkpoint) {
    if (isMegaDetector(checkpoint))
        return {{"resize_mode", "letterbox"}, {"class_names", "animal,person,vehicle"}};
    if (!isLetterboxingYolo(checkpoint)) return {};
    const std::vector<std::filesystem::path> files = yamlFilesIn(startOf(checkpoint));
    for (const std::filesystem::path& file : files)
        if (const std::string mode = resizeModeOfExport(file); !mode.empty()) return {{"resize_mode", mode}};
    // A model that was trained further may still name the dataset before.
    const bool namesOwnDataset =
        std::ranges::count(files, "data", [](const auto& file) { return file.stem(); }) > 0;
    if (!namesOwnDataset && std::ranges::any_of(files, isStockDataset)) return {{"resize_mode", "letterbox"}};
    return {};
}

std::optional<SettingQuestion> questionOnCheckpoint(const std::filesystem::path& checkpoint,
                                                    const SettingValues& given) {
    if (given.contains("resize_mode") || !isLetterboxingYolo(checkpoint) ||
        !settingsOfCheckpoint(checkpoint).empty())
        return std::nullopt;
    return SettingQuestion{
        .key = "resize_mode",
        .reason =
            "The checkpoint does not show how its pictures were resized. Roboflow stretches a dataset unless "
            "it is told otherwise ('stretch'); pictures that kept their proportions need 'letterbox'.",
        .choices = {"stretch", "letterbox"},
        .isRequired = true};
}

}  // namespace framemill::models

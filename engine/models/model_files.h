#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>

namespace framemill::models {

/// What a package's network is called. The name tells whose settings files lie beside it.
constexpr const char* roboflowNetworkName = "weights.onnx";
constexpr const char* hubNetworkName = "model.onnx";
constexpr const char* manifestName = "framemill-model.json";

/// What a path holds that a user gives as a model.
enum class ModelFileKind {
    Other,
    /// An ONNX file, or the manifest of a NetworkSet.
    Network,
    /// One in which mainFileOf() finds a model.
    Folder,
    /// A ZIP archive, which the library unpacks.
    Archive,
    /// A PyTorch checkpoint, which the library converts.
    Checkpoint,
};

/// A file is told by its name, and need not exist.
ModelFileKind modelFileKind(const std::filesystem::path& path);

/// The names of those files as a file dialog takes them: "*.onnx *.zip ...".
std::string modelFilePatterns();

/// Whether it is named like the manifest of a NetworkSet.
bool isManifest(const std::filesystem::path& file);

/// The file that stands for the model in a folder: the manifest of several networks, or the network of a
/// Roboflow or transformers package.
std::optional<std::filesystem::path> mainFileOf(const std::filesystem::path& folder);

/// That of a folder, or else the path itself. Throws UnsupportedModel for a folder without a model, and for
/// what has to go through the library first.
std::filesystem::path runnableFileAt(const std::filesystem::path& path);

/// Whether a relative path, from a Workflow or a model that may come from anywhere, leads nowhere else.
bool staysInsideFolder(const std::string& relative);

/// The file that a Workflow's `model_id` stands for: the entry of `files` under any of its names, else the
/// first of X.onnx and mainFileOf(X) in `folders`. An entry of `files` may be such a folder too. Throws
/// UnsupportedModel, saying where it looked and how to supply the model.
std::filesystem::path findModelFile(const std::string& modelId,
                                    std::span<const std::filesystem::path> folders,
                                    const std::map<std::string, std::filesystem::path>& files);

/// The same in `folders` alone, and without a complaint.
std::optional<std::filesystem::path> findModelIn(std::span<const std::filesystem::path> folders,
                                                 const std::string& modelId);

/// Those files in a models folder, by id. Hidden folders are left out, and so is all after the first 10,000
/// entries.
std::map<std::string, std::filesystem::path> listModelFiles(const std::filesystem::path& folder);

}  // namespace framemill::models

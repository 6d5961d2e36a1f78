#include "engine/models/model_files.h"

#include <algorithm>
#include <array>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/models/model_aliases.h"

namespace framemill::models {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::pair<const char*, ModelFileKind>, 4> kindsByExtension{
    {{".onnx", ModelFileKind::Network},
     {".zip", ModelFileKind::Archive},
     {".pt", ModelFileKind::Checkpoint},
     {".pth", ModelFileKind::Checkpoint}}};

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

std::vector<std::string> idsIn(std::span<const fs::path> folders) {
    std::vector<std::string> ids;
    for (const fs::path& folder : folders)
        for (const auto& [id, file] : listModelFiles(folder)) ids.push_back(id);
    return ids;
}

[[noreturn]] void failMissing(const std::string& modelId, std::span<const fs::path> folders) {
    if (modelId == "megadetector")
        throw UnsupportedModel(
            "Model 'megadetector' was not found. Download md_v5a.0.1.pt from "
            "https://github.com/agentmorris/MegaDetector/releases/tag/v5.0, and add it with `framemill "
            "models "
            "add md_v5a.0.1.pt`, or drop it on the window.");
    std::vector<std::string> places;
    for (const fs::path& folder : folders) places.push_back(folder.string());
    const std::string search =
        folders.empty() ? "no models folder was given"
                        : fmt::format("there is no {}.onnx in {}",
                                      fmt::join(modelNames(modelId), ".onnx or "), fmt::join(places, ", "));
    throw UnsupportedModel(
        fmt::format("Model '{0}' was not found: {1}.{2} Pass --model {0}=FILE.onnx, or keep it for every job "
                    "with `framemill models add FILE --id {0}`.",
                    modelId, search, didYouMean(modelId, idsIn(folders))));
}

}  // namespace

ModelFileKind modelFileKind(const fs::path& path) {
    if (isFolder(path)) return mainFileOf(path) ? ModelFileKind::Folder : ModelFileKind::Other;
    for (const auto& [extension, kind] : kindsByExtension)
        if (toLowerAscii(path.extension().string()) == extension) return kind;
    return isManifest(path) ? ModelFileKind::Network : ModelFileKind::Other;
}

std::string modelFilePatterns() {
    std::string patterns;
    for (const auto& [extension, kind] : kindsByExtension) patterns += fmt::format("*{} ", extension);
    return patterns + manifestName;
}

bool isManifest(const fs::path& file) {
    return file.filename() == manifestName;
}

std::optional<fs::path> mainFileOf(const fs::path& folder) {
    for (const char* name : {manifestName, roboflowNetworkName, hubNetworkName, "onnx/model.onnx"})
        if (isFile(folder / name)) return folder / name;
    return std::nullopt;
}

fs::path runnableFileAt(const fs::path& path) {
    const ModelFileKind kind = modelFileKind(path);
    if (kind == ModelFileKind::Checkpoint)
        throw UnsupportedModel(path.string() +
                               " is a PyTorch checkpoint. Adding it to the library converts it to ONNX.");
    if (kind == ModelFileKind::Archive)
        throw UnsupportedModel(path.string() + " is a ZIP archive. Adding it to the library unpacks it.");
    if (!isFolder(path)) return path;
    if (const std::optional<fs::path> file = mainFileOf(path)) return *file;
    throw UnsupportedModel(
        fmt::format("The folder {} holds no weights.onnx, model.onnx, onnx/model.onnx or {}. Name the "
                    "model's file instead.",
                    path.string(), manifestName));
}

bool staysInsideFolder(const std::string& relative) {
    const fs::path path(relative);
    return !relative.empty() && relative.find('\0') == std::string::npos && path.is_relative() &&
           std::find(path.begin(), path.end(), "..") == path.end();
}

std::map<std::string, fs::path> listModelFiles(const fs::path& folder) {
    constexpr int maxEntries = 10'000;
    std::map<std::string, fs::path> files;
    std::error_code error;
    fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied, error);
    for (int seen = 0; !error && entry != fs::end(entry) && seen < maxEntries;
         entry.increment(error), ++seen) {
        const fs::path& path = entry->path();
        fs::path id = path.lexically_relative(folder);
        if (path.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (const std::optional<fs::path> network = mainFileOf(path)) {
            files.try_emplace(id, *network);
            entry.disable_recursion_pending();
        } else if (path.extension() == ".onnx" && isFile(path)) {
            files[id.replace_extension()] = path;
        }
    }
    return files;
}

std::optional<fs::path> findModelIn(std::span<const fs::path> folders, const std::string& modelId) {
    if (!staysInsideFolder(modelId)) return std::nullopt;
    for (const fs::path& folder : folders) {
        for (const std::string& name : modelNames(modelId)) {
            if (fs::path file = folder / (name + ".onnx"); isFile(file)) return file;
            if (std::optional<fs::path> network = mainFileOf(folder / name)) return network;
        }
    }
    return std::nullopt;
}

fs::path findModelFile(const std::string& modelId, std::span<const fs::path> folders,
                       const std::map<std::string, fs::path>& files) {
    const std::vector<std::string> names = modelNames(modelId);
    for (const std::string& name : names) {
        if (!files.contains(name)) continue;
        const fs::path& given = files.at(name);
        if (isFile(given) || isFolder(given)) return runnableFileAt(given);
        throw UnsupportedModel(
            fmt::format("{}, given for model '{}', is neither a file nor a folder. Check the path.",
                        given.string(), modelId));
    }
    if (!staysInsideFolder(modelId))
        throw UnsupportedModel(
            fmt::format("'{}' is not a model id. Give the model a name such as my-model/1, and pass --model "
                        "my-model/1=FILE.onnx.",
                        modelId));
    if (const std::optional<fs::path> network = findModelIn(folders, modelId)) return *network;
    failMissing(modelId, folders);
}

}  // namespace framemill::models

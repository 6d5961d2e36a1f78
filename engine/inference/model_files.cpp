#include "engine/inference/model_files.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"
#include "engine/inference/model_aliases.h"

namespace framemill {
namespace {

namespace fs = std::filesystem;

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

std::optional<fs::path> networkOfPackage(const fs::path& folder) {
    for (const char* name : {"weights.onnx", "model.onnx", "onnx/model.onnx"})
        if (isFile(folder / name)) return folder / name;
    return std::nullopt;
}

/// A Workflow comes from anywhere, so its ids must not reach outside the models folders.
bool staysInsideFolder(const std::string& modelId) {
    const fs::path path(modelId);
    return !modelId.empty() && modelId.find('\0') == std::string::npos && path.is_relative() &&
           std::find(path.begin(), path.end(), "..") == path.end();
}

std::vector<std::string> idsIn(std::span<const fs::path> folders) {
    constexpr int maxEntries = 2000;
    std::vector<std::string> ids;
    for (const fs::path& folder : folders) {
        std::error_code error;
        fs::recursive_directory_iterator entry(folder, error);
        for (int seen = 0; !error && entry != fs::end(entry) && seen < maxEntries;
             entry.increment(error), ++seen)
            if (entry->path().extension() == ".onnx")
                ids.push_back(entry->path().lexically_relative(folder).replace_extension());
    }
    std::ranges::sort(ids);
    return ids;
}

[[noreturn]] void failMissing(const std::string& modelId, std::span<const fs::path> folders) {
    std::vector<std::string> places;
    for (const fs::path& folder : folders) places.push_back(folder.string());
    const std::string search =
        folders.empty() ? "no models folder was given"
                        : fmt::format("there is no {}.onnx in {}",
                                      fmt::join(modelNames(modelId), ".onnx or "), fmt::join(places, ", "));
    throw UnsupportedModel(
        fmt::format("Model '{0}' was not found: {1}.{2} Export it to ONNX, then pass --model {0}=FILE.onnx, "
                    "or save it as "
                    "{0}.onnx in a folder given with --models-dir.",
                    modelId, search, didYouMean(modelId, idsIn(folders))));
}

}  // namespace

fs::path findModelFile(const std::string& modelId, std::span<const fs::path> folders,
                       const std::map<std::string, fs::path>& files) {
    const std::vector<std::string> names = modelNames(modelId);
    for (const std::string& name : names) {
        if (!files.contains(name)) continue;
        const fs::path& given = files.at(name);
        if (isFile(given)) return given;
        if (const auto network = networkOfPackage(given)) return *network;
        throw UnsupportedModel(fmt::format(
            "{}, given for model '{}', is neither a file nor a folder with a weights.onnx. Check the path.",
            given.string(), modelId));
    }
    if (!staysInsideFolder(modelId))
        throw UnsupportedModel(
            fmt::format("'{}' is not a model id. Give the model a name such as my-model/1, and pass --model "
                        "my-model/1=FILE.onnx.",
                        modelId));
    for (const fs::path& folder : folders) {
        for (const std::string& name : names) {
            if (fs::path file = folder / (name + ".onnx"); isFile(file)) return file;
            if (const auto network = networkOfPackage(folder / name)) return *network;
        }
    }
    failMissing(modelId, folders);
}

}  // namespace framemill

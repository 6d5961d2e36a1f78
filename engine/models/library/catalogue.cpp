#include "engine/models/library/catalogue.h"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/models/library/hub.h"
#include "engine/models/model_aliases.h"
#include "engine/models/model_files.h"

namespace framemill::models {
namespace {

constexpr const char* builtInCatalogue =
#include "catalogue.json.inc"
    ;

RemoteFile readFileEntry(std::string path, Json entry) {
    if (!staysInsideFolder(path)) throw Refusal("'" + path + "' leads out of the model's folder.");
    std::vector<std::string> urls;
    for (const Json url : entry.required("urls", Json::Type::List)) urls.emplace_back(url.string());
    return {std::move(path), urls, entry.required("bytes", Json::Type::Number).integer().value_or(0),
            std::string(entry.required("sha256", Json::Type::String).string())};
}

/// A file that several models need is named instead, and stands among the `shared` ones.
std::vector<RemoteFile> readFileEntries(Json entry, Json shared) {
    if (entry["architecture"].isNull()) return {readFileEntry("model.onnx", entry)};
    std::vector<RemoteFile> files;
    for (const Json file : entry.required("files", Json::Type::Object))
        files.push_back(
            readFileEntry(std::string(file.key()), file.isString() ? shared[file.string()] : file));
    if (files.empty()) throw Refusal("A model has no files.");
    return files;
}

RemoteModel readEntry(Json entry, Json sharedFiles) {
    const auto text = [&](const char* key) {
        return std::string(entry.required(key, Json::Type::String).string());
    };
    RemoteModel model{.id = text("id"),
                      .licence = text("licence"),
                      .source = text("source"),
                      .files = readFileEntries(entry, sharedFiles),
                      .task = text("task"),
                      .description = text("description"),
                      .roboflowId = std::string(entry["roboflow_id"].string()),
                      .isFetchedOnFirstUse = entry["fetched_on_first_use"].boolean() == true,
                      .architecture = std::string(entry["architecture"].string())};
    for (const Json setting : entry["settings"].members())
        model.settings[std::string(setting.key())] = setting.compact();
    return model;
}

/// The catalogue knows the checksum and the settings, which such a repository does not state.
std::optional<RemoteModel> cataloguedFrom(const std::string& repository, const RepositoryChoice& choice) {
    const std::string start = fmt::format("{}/{}/resolve/{}/", defaultHub, repository, choice.revision);
    const auto isChosen = [&](const std::string& url) {
        return choice.file.empty() ? url.starts_with(start) : url == start + choice.file;
    };
    for (RemoteModel& model : modelCatalogue())
        if (std::ranges::any_of(model.files.front().urls, isChosen)) return std::move(model);
    return std::nullopt;
}

[[noreturn]] void refuseName(const std::string& name) {
    std::vector<std::string> ids;
    for (const RemoteModel& model : modelCatalogue()) ids.push_back(model.id);
    throw Refusal(
        fmt::format("'{}' is neither in the catalogue nor a Hugging Face repository, which is named "
                    "OWNER/NAME.{} The catalogue has {}.",
                    name, didYouMean(name, ids), fmt::join(ids, ", ")));
}

}  // namespace

int64_t RemoteModel::bytes() const {
    int64_t total = 0;
    for (const RemoteFile& file : files) total += file.bytes;
    return total;
}

std::vector<RemoteModel> modelCatalogue() {
    const char* file = std::getenv("FRAMEMILL_CATALOGUE");
    try {
        const JsonDocument catalogue(file && *file ? readTextFile(file) : builtInCatalogue);
        std::vector<RemoteModel> models;
        for (const Json entry : catalogue.root().required("models", Json::Type::List))
            models.push_back(readEntry(entry, catalogue["shared_files"]));
        return models;
    } catch (const std::exception& error) {
        throw Refusal(
            fmt::format("The catalogue that FRAMEMILL_CATALOGUE names cannot be used. Correct it, or unset "
                        "the variable. {}",
                        error.what()));
    }
}

std::optional<RemoteModel> findInCatalogue(const std::string& id) {
    const std::vector<std::string> names = modelNames(id);
    for (RemoteModel& model : modelCatalogue()) {
        if (model.id != id && (model.roboflowId.empty() || std::ranges::count(names, model.roboflowId) == 0))
            continue;
        model.id = id;
        return std::move(model);
    }
    return std::nullopt;
}

RemoteModel findRemoteModel(const std::string& name, const RepositoryChoice& choice,
                            const std::stop_token& stop) {
    if (std::optional<RemoteModel> model = findInCatalogue(name)) {
        if (choice != RepositoryChoice())
            throw Refusal("'" + name + "' is one file of the catalogue. Leave out --file and --revision.");
        return *model;
    }
    const std::optional<std::string> repository = repositoryNamedBy(name);
    if (!repository) refuseName(name);
    if (std::optional<RemoteModel> model = cataloguedFrom(*repository, choice)) return *model;
    return lookUpRepository(*repository, choice, stop);
}

}  // namespace framemill::models

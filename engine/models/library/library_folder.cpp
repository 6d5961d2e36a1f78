#include "engine/models/library/library_folder.h"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "engine/base/files.h"
#include "engine/base/json.h"
#include "engine/base/os/folders.h"
#include "engine/base/text.h"
#include "engine/models/heads/model_settings.h"
#include "engine/models/model_aliases.h"
#include "engine/models/model_files.h"
#include "engine/models/network_set.h"
#include "engine/models/onnx/signature.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill::models {
namespace {

constexpr int format = 1;
constexpr const char* formatFile = "library.json";
constexpr const char* originFile = "origin.json";
constexpr size_t longestId = 200;

/// Null if it is missing or damaged.
JsonDocument readRecord(const fs::path& file) {
    return JsonDocument::ifValid(pathExists(file) ? readFile(file, 16) : "").value_or(JsonDocument());
}

void requireValid(const std::string& id) {
    const auto isOddPart = [](const std::string& part) {
        return part.empty() || part.starts_with('.') || part.starts_with('-') || part.ends_with(".onnx") ||
               part.ends_with(".json");
    };
    const auto isOddLetter = [](unsigned char letter) {
        return letter < 0x80 && !std::isalnum(letter) &&
               std::string_view("._-/").find(char(letter)) == std::string_view::npos;
    };
    if (id.empty() || id.size() > longestId || std::ranges::any_of(split(id, '/'), isOddPart) ||
        std::ranges::any_of(id, isOddLetter))
        throw Refusal(
            fmt::format("'{}' cannot be a model's id. Use letters, digits, '-', '_' and '.', as in my-model "
                        "or my-project/3, without a file's extension.",
                        id));
    // The folder above one of that name would pass for a transformers model, and hide its other models.
    if (std::ranges::count(split(id, '/'), "onnx") > 0)
        throw Refusal(fmt::format(
            "'{}' cannot be a model's id, since no part may be 'onnx'. Choose another --id.", id));
}

/// A name may climb out of the model's folder and back in, which from the library's copy leads elsewhere.
void requireInsideFolder(const fs::path& weights) {
    if (!staysInsideFolder(weights))
        throw Refusal(
            fmt::format("The model names its weights '{}', by way of another folder. Export it again, with "
                        "its weights beside it.",
                        weights.string()));
}

/// Lasting once it returns. Refuses to write over a file, as external weights named like another file would.
void copyInto(const fs::path& from, const fs::path& to) {
    if (pathExists(to))
        throw Refusal(fmt::format(
            "The model has two files that would be called {}. Export it again under another name.",
            to.filename().string()));
    createFolders(to.parent_path());
    const File source(from, File::Mode::Read), copy(to, File::Mode::Replace);
    copy.copy(0, source, 0, sizeOfFile(from));
    copy.sync();
    syncFolder(to.parent_path());
}

void assemble(const fs::path& network, const std::string& settings, const ModelOrigin& origin,
              const fs::path& folder) {
    createFolders(folder);
    replaceFile(folder / originFile,
                indentJson(fmt::format(R"({{"licence":{},"source":{}}})", quotedJson(origin.licence),
                                       quotedJson(origin.source))));
    if (isManifest(network)) {
        for (const fs::path& file : readNetworkSet(network, {}).files)
            copyInto(network.parent_path() / file, folder / file);
        return copyInto(network, folder / network.filename());
    }
    // A package's files count only beside a network of the name that its maker gives it.
    const fs::path copy =
        folder / (network.filename() == roboflowNetworkName ? roboflowNetworkName : hubNetworkName);
    replaceFile(settingsFileOf(copy), settings);
    copyInto(network, copy);
    const ModelSignature signature = readSignature(network);
    for (const std::string& name : signature.weightFiles) {
        requireInsideFolder(name);
        copyInto(network.parent_path() / name, folder / name);
    }
    for (const fs::path& file : readModelSettings(network, signature.metadata, settings).files)
        if (file != settingsFileOf(network)) copyInto(file, folder / file.filename());
}

/// Leaves the old one, if there was one, at `from` or beside it.
void putInPlace(const fs::path& from, const fs::path& to) {
    createFolders(to.parent_path());
    if (!pathExists(to)) return moveFile(from, to);
    if (exchangeFolders(from, to)) return;
    moveFile(to, from.parent_path() / "old");
    moveFile(from, to);
}

}  // namespace

LibraryFolder::LibraryFolder(fs::path root) : m_root(std::move(root)) {
    const fs::path file = m_root / formatFile;
    if (!pathExists(file)) return;
    const std::optional<int64_t> stated = readRecord(file)["format"].integer();
    if (!stated)
        throw Refusal(
            fmt::format("{} is damaged. Delete it; the models beside it are not affected.", file.string()));
    if (*stated > format)
        throw Refusal(
            fmt::format("The model library in {} has format {}, from a later release of Framemill. Update "
                        "Framemill, or use another --data-dir.",
                        m_root.string(), *stated));
}

std::optional<fs::path> LibraryFolder::find(const std::string& id) const {
    return findModelIn({&m_root, 1}, id);
}

void LibraryFolder::requireRoomFor(const std::string& id, bool replaces) const {
    requireValid(id);
    const std::vector<std::string> names = modelNames(id);
    const std::map<std::string, fs::path> models = listModelFiles(m_root);
    for (const auto& [other, network] : models) {
        if (other == id && !replaces)
            throw Refusal(fmt::format(
                "The library has a model '{}' already. Pass --replace, or choose another --id.", id));
        if (other != id && std::ranges::count(names, other) > 0)
            throw Refusal(
                fmt::format("The library has '{}', which is another name for '{}'. Remove that first, or "
                            "choose another --id.",
                            other, id));
        if (other.starts_with(id + "/") || id.starts_with(other + "/"))
            throw Refusal(
                fmt::format("The library cannot hold both '{}' and '{}'. Choose another --id.", other, id));
    }
    if (std::error_code ignored;
        pathExists(m_root / id) && !models.contains(id) && !fs::is_empty(m_root / id, ignored))
        throw Refusal(fmt::format("{} is in the way, and is no model. Move it, or choose another --id.",
                                  (m_root / id).string()));
}

Workplace LibraryFolder::workplace(const std::string& name, const std::stop_token& stop) const {
    const fs::path folder = m_root / ".work" / name;
    createFolders(folder.parent_path());
    while (!stop.stop_requested())
        if (std::optional<FileLock> lock = FileLock::acquire(folder.native() + ".lock", 100ms))
            return {folder, std::move(*lock)};
    throw Stopped();
}

void LibraryFolder::install(const fs::path& network, const std::string& settings, const ModelOrigin& origin,
                            const std::string& id, bool replaces) const {
    const Workplace change = workplace("change");
    requireRoomFor(id, replaces);
    if (!pathExists(m_root / formatFile))
        replaceFile(m_root / formatFile, fmt::format("{{\"format\":{}}}\n", format));
    removePath(change.folder);
    try {
        assemble(network, settings, origin, change.folder / "new");
    } catch (...) {
        removePath(change.folder);
        throw;
    }
    putInPlace(change.folder / "new", m_root / id);
    removeBareFile(id);
    removePath(change.folder);
}

void LibraryFolder::remove(const std::string& id) const {
    const Workplace change = workplace("change");
    std::vector<std::string> ids;
    for (const auto& [other, network] : listModelFiles(m_root)) ids.push_back(other);
    if (std::ranges::count(ids, id) == 0)
        throw Refusal(
            fmt::format("The library has no model '{}'.{} `framemill models list` shows what it has.", id,
                        didYouMean(id, ids)));
    removeBareFile(id);
    if (mainFileOf(m_root / id)) {
        removePath(change.folder);
        moveFile(m_root / id, change.folder);
        removePath(change.folder);
    }
    std::error_code isNotEmpty;
    for (fs::path above = fs::path(id).parent_path(); !above.empty(); above = above.parent_path())
        if (!fs::is_symlink(m_root / above)) fs::remove(m_root / above, isNotEmpty);
}

/// Its external weights stay, since a neighbour may share them.
void LibraryFolder::removeBareFile(const std::string& id) const {
    const fs::path file = m_root / (id + ".onnx");
    if (!pathExists(file)) return;
    removePath(file);
    if (settingsFileOf(file) != m_root / formatFile) removePath(settingsFileOf(file));
}

std::optional<ModelOrigin> LibraryFolder::originOf(const fs::path& network) {
    const JsonDocument origin = readRecord(network.parent_path() / originFile);
    if (!origin["source"].isString() || !origin["licence"].isString()) return std::nullopt;
    return ModelOrigin{std::string(origin["source"].string()), std::string(origin["licence"].string())};
}

}  // namespace framemill::models

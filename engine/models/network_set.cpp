#include "engine/models/network_set.h"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/json.h"
#include "engine/base/text.h"
#include "engine/models/heads/settings_sources.h"
#include "engine/models/model_files.h"

namespace framemill::models {
namespace {

namespace fs = std::filesystem;

/// Each is read whenever the model is listed.
constexpr size_t mostNetworks = 64;

[[noreturn]] void refuseManifest(const fs::path& manifest, const std::string& fault) {
    throw UnsupportedModel(fmt::format("{} {}.", manifest.string(), fault));
}

/// A file that the manifest names, relative to its folder.
fs::path listedFile(const fs::path& manifest, const fs::path& stated) {
    if (!staysInsideFolder(stated.string()))
        refuseManifest(manifest, fmt::format("must name files inside its folder, not {:.80}",
                                             quotedJson(stated.string())));
    const fs::path name = stated.lexically_normal();
    if (std::error_code ignored; !fs::is_regular_file(manifest.parent_path() / name, ignored))
        refuseManifest(manifest,
                       fmt::format("names {}, which is missing. Copy the whole folder", name.string()));
    return name;
}

fs::path listedFile(const fs::path& manifest, Json entry) {
    if (!entry.isString())
        refuseManifest(manifest,
                       fmt::format("must name files inside its folder, not {:.80}", entry.compact()));
    return listedFile(manifest, fs::path(entry.string()));
}

}  // namespace

std::vector<fs::path> NetworkSet::sourceFiles() const {
    std::vector<fs::path> all{manifest};
    for (const fs::path& file : files) all.push_back(manifest.parent_path() / file);
    return all;
}

NetworkSpec NetworkSet::specOf(const std::string& network, std::vector<InputSpec> inputs,
                               std::vector<std::string> outputs) const {
    const auto member = networks.find(network);
    if (member == networks.end())
        throw UnsupportedModel(fmt::format("Model '{}' has no network '{}', only {}. Check {}.", id, network,
                                           fmt::join(std::views::keys(networks), ", "), manifest.string()));
    return completeSpec({.id = fmt::format("{} ({})", id, network),
                         .file = member->second.file,
                         .inputs = std::move(inputs),
                         .outputs = std::move(outputs)},
                        member->second.signature);
}

NetworkSet readNetworkSet(const fs::path& manifest, const std::string& id) {
    std::vector<fs::path> read;
    const JsonDocument stated = readJsonObject(manifest, read);
    const std::vector<std::string> keys{"architecture", "networks", "files"};
    for (const Json member : stated.root())
        if (const std::string key(member.key()); std::ranges::count(keys, key) == 0)
            throw UnsupportedModel(
                fmt::format("\"{}\" in {} means nothing.{}", key, manifest.string(), didYouMean(key, keys)));
    const Json networks = stated["networks"], others = stated["files"];
    if (!networks.isObject() || networks.size() == 0 || networks.size() > mostNetworks)
        refuseManifest(manifest,
                       fmt::format(R"(must name 1 to {} "networks", as in {{"encoder": "encoder.onnx"}})",
                                   mostNetworks));
    if (!others.isNull() && !others.isList()) refuseManifest(manifest, R"(must have a list as its "files")");

    const Json architecture = stated["architecture"];
    if (!architecture.isNull() && !architecture.isString())
        refuseManifest(manifest, R"(must have a text as its "architecture")");

    NetworkSet set{.id = id, .manifest = manifest, .architecture = std::string(architecture.string())};
    std::set<fs::path> files;
    for (const Json entry : networks) {
        const fs::path file = listedFile(manifest, entry), whole = manifest.parent_path() / file;
        const NetworkSet::Member& member =
            set.networks[std::string(entry.key())] = {whole, readSignature(whole)};
        files.insert(file);
        for (const std::string& weights : member.signature.weightFiles)
            files.insert(listedFile(manifest, file.parent_path() / weights));
    }
    for (const Json entry : others) files.insert(listedFile(manifest, entry));
    files.erase(manifest.filename());
    set.files.assign(files.begin(), files.end());
    return set;
}

}  // namespace framemill::models

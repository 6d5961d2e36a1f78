#include "engine/models/network_set.h"

#include <algorithm>
#include <ranges>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "engine/base/errors.h"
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
fs::path listedFile(const fs::path& manifest, const nlohmann::json& entry) {
    if (!entry.is_string() || !staysInsideFolder(entry.get<std::string>()))
        refuseManifest(manifest,
                       fmt::format("must name files inside its folder, not {:.80}",
                                   entry.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace)));
    const fs::path name = fs::path(entry.get<std::string>()).lexically_normal();
    if (std::error_code ignored; !fs::is_regular_file(manifest.parent_path() / name, ignored))
        refuseManifest(manifest,
                       fmt::format("names {}, which is missing. Copy the whole folder", name.string()));
    return name;
}

}  // namespace

std::vector<fs::path> NetworkSet::sourceFiles() const {
    std::vector<fs::path> all{manifest};
    for (const fs::path& file : files) all.push_back(manifest.parent_path() / file);
    return all;
}

NetworkSpec NetworkSet::specOf(const std::string& network, std::vector<InputSpec> inputs) const {
    const auto member = networks.find(network);
    if (member == networks.end())
        throw UnsupportedModel(fmt::format("Model '{}' has no network '{}', only {}. Check {}.", id, network,
                                           fmt::join(std::views::keys(networks), ", "), manifest.string()));
    return completeSpec(
        {.id = fmt::format("{} ({})", id, network), .file = member->second.file, .inputs = std::move(inputs)},
        member->second.signature);
}

NetworkSet readNetworkSet(const fs::path& manifest, const std::string& id) {
    std::vector<fs::path> read;
    nlohmann::json stated = readSettingsFile(manifest, read);
    const std::vector<std::string> keys{"networks", "files"};
    for (const auto& [key, value] : stated.items())
        if (std::ranges::count(keys, key) == 0)
            throw UnsupportedModel(
                fmt::format("\"{}\" in {} means nothing.{}", key, manifest.string(), didYouMean(key, keys)));
    const nlohmann::json networks = stated["networks"], others = stated["files"];
    if (!networks.is_object() || networks.empty() || networks.size() > mostNetworks)
        refuseManifest(manifest,
                       fmt::format(R"(must name 1 to {} "networks", as in {{"encoder": "encoder.onnx"}})",
                                   mostNetworks));
    if (!others.is_null() && !others.is_array())
        refuseManifest(manifest, R"(must have a list as its "files")");

    NetworkSet set{.id = id, .manifest = manifest};
    std::set<fs::path> files;
    for (const auto& [name, entry] : networks.items()) {
        const fs::path file = listedFile(manifest, entry), whole = manifest.parent_path() / file;
        const NetworkSet::Member& member = set.networks[name] = {whole, readSignature(whole)};
        files.insert(file);
        for (const std::string& weights : member.signature.weightFiles)
            files.insert(listedFile(manifest, (file.parent_path() / weights).string()));
    }
    for (const nlohmann::json& entry : others) files.insert(listedFile(manifest, entry));
    files.erase(manifest.filename());
    set.files.assign(files.begin(), files.end());
    return set;
}

}  // namespace framemill::models

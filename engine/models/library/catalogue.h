#pragma once

// Models that can be downloaded: those of our catalogue, and those of any Hugging Face repository.

#include <cstdint>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/models/library/inspection.h"

namespace framemill::models {

struct RemoteFile {
    /// Relative, and inside its folder.
    std::string path;
    /// Tried in order.
    std::vector<std::string> urls;
    int64_t bytes = 0;
    /// Empty for the small files of which Hugging Face publishes none.
    std::string sha256;
};

/// All that is known of a model before it is downloaded. Show the licence first.
struct RemoteModel {
    std::string id;
    /// Empty if the publisher states none.
    std::string licence;
    /// The publisher's page.
    std::string source;
    /// The network first, then its weights and settings.
    std::vector<RemoteFile> files;
    /// The rest of its repository, of which the network may name some as its weights.
    std::vector<RemoteFile> otherFiles;

    // Only the catalogue knows these.
    std::string task;
    std::string description;
    /// What a Workflow calls the same architecture trained on the same data, if Roboflow hosts that.
    std::string roboflowId;
    /// Its licence asks so little that a job fetches it unasked.
    bool isFetchedOnFirstUse = false;
    SettingValues settings;
    /// If not empty, the files are its publisher's weights, which are converted to a set of networks.
    std::string architecture;

    int64_t bytes() const;
};

/// The models that we offer by name, or those of the file that $FRAMEMILL_CATALOGUE names. Throws Refusal.
std::vector<RemoteModel> modelCatalogue();

/// By its id or by any of Roboflow's names for it; the result has `id` for its own. Throws Refusal.
std::optional<RemoteModel> findInCatalogue(const std::string& id);

/// Which model of a Hugging Face repository.
struct RepositoryChoice {
    /// May be empty if there is only one ONNX file, or a model.onnx.
    std::string file;
    /// A branch, a tag or a commit.
    std::string revision = "main";

    bool operator==(const RepositoryChoice&) const = default;
};

/// Looks up an id of the catalogue, or else a repository: `owner/name`, or its address. Only the latter uses
/// the network. Throws Refusal for what does not exist or is ambiguous, Error (DownloadFailed) and
/// Stopped.
RemoteModel findRemoteModel(const std::string& name, const RepositoryChoice& choice = {},
                            const std::stop_token& stop = {});

}  // namespace framemill::models

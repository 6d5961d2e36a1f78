#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/base/errors.h"
#include "engine/models/library/catalogue.h"
#include "engine/models/library/conversion.h"
#include "engine/models/library/inspection.h"

namespace framemill::models {

/// How a model enters the library.
struct ModelAddition {
    /// What Workflows call it: `name` or `project/3`. If empty, the suggested one, or that of the remote
    /// model.
    std::string id;
    /// They win over what the model's files and the catalogue state.
    SettingValues settings;
    /// Otherwise an id that is taken is refused.
    bool replaces = false;
};

/// A model that stays out of the library. The report says why, and which setting to ask for, if one would
/// help.
class UnusableModel : public Refusal {
public:
    explicit UnusableModel(ModelReport report);

    const ModelReport& report() const { return *m_report; }

private:
    std::shared_ptr<const ModelReport> m_report;
};

/// The bytes that are there, and all bytes. Called very often, on the thread that downloads.
using DownloadProgress = std::function<void(int64_t, int64_t)>;

/// The models that every job finds, in `<data folder>/models`. A model appears, changes and goes whole or not
/// at all. Any number of threads and processes may use it at once. Every call reads whole models, so a window
/// calls from a worker thread. Throws Refusal, also for a library of a later format, and StorageError.
class ModelLibrary {
public:
    /// Touches nothing yet.
    explicit ModelLibrary(std::filesystem::path dataFolder) : m_dataFolder(std::move(dataFolder)) {}

    std::filesystem::path folder() const { return m_dataFolder / "models"; }

    /// By id. Files that somebody put into the folder are among them, and so are models that cannot run.
    std::vector<ModelReport> list(GpuCheck gpuCheck = GpuCheck::Compile) const;
    /// The model that a Workflow gets for `id`, which may be an alias of the one that it is listed under.
    ModelReport inspect(const std::string& id, GpuCheck gpuCheck = GpuCheck::Compile) const;
    /// The same if it has the id, else inspectModel() if that is a path; either as if it had `settings`.
    ModelReport inspectIdOrPath(const std::string& name, const SettingValues& settings,
                                GpuCheck gpuCheck = GpuCheck::Compile) const;
    /// Whether inspect() would find one. Quick.
    bool contains(const std::string& id) const;

    /// Copies an ONNX file, or a folder (Roboflow's, transformers' or a NetworkSet), also from a ZIP archive,
    /// with all that belongs to it. A file of the catalogue gets that one's settings. To change a model's
    /// settings, add its own file again with `replaces`. Throws UnusableModel.
    ModelReport add(const std::filesystem::path& path, const ModelAddition& addition = {}) const;
    /// Converts a file of ModelFileKind::Checkpoint, and adds the result. That runs any code in the file:
    /// call it only with the user's consent. Throws like add() and convertCheckpoint().
    ModelReport addCheckpoint(const std::filesystem::path& checkpoint, const ModelAddition& addition,
                              const Conversion& conversion, const std::stop_token& stop = {}) const;
    /// Downloads, verifies, converts if need be, and adds a model. What has arrived is kept until the model
    /// is in, so that another call, also one with other settings, goes on from there. Throws UnusableModel,
    /// Error (DownloadFailed, ConversionFailed) and Stopped.
    ModelReport get(const RemoteModel& model, const ModelAddition& addition = {},
                    const DownloadProgress& progress = {}, const std::stop_token& stop = {},
                    const Conversion& conversion = {}) const;
    /// Deletes the library's copy. Takes the id that it is listed under.
    void remove(const std::string& id) const;

private:
    std::filesystem::path m_dataFolder;
};

}  // namespace framemill::models

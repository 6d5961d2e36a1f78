#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/models/model.h"

namespace framemill::models {

class Gpu;
class Network;
struct InputSpec;

struct ModelStoreOptions {
    /// Searched in order for `<model id>.onnx`, under the id and under its aliases.
    std::vector<std::filesystem::path> folders;
    /// Files that stand in for model ids. They win over the folders.
    std::map<std::string, std::filesystem::path> files;
    /// Null runs every model on the CPU. It must outlive the store.
    Gpu* gpu = nullptr;
    /// Images that ONNX Runtime works on at once, over all models and callers. 0 means one for each core.
    int cpuThreads = 0;
    /// The most images that go through a network together.
    int maxBatch = 32;
    /// Told, once each, of things that the user should know. Called from any thread, one call at a time.
    std::function<void(const std::string&)> note;
};

/// An estimate, in bytes, of what a loaded model holds when it is as busy as the options allow.
struct ModelFootprint {
    size_t hostBytes = 0;
    size_t gpuBytes = 0;
};

/// The models of one job: finds their files, works out how to feed and read them, and loads each once.
/// Only loading starts threads or touches the GPU. Thread-safe; throws as ModelSource does.
class ModelStore : public ModelSource {
public:
    explicit ModelStore(ModelStoreOptions options);
    ~ModelStore() override;

    const ModelInfo& describe(const std::string& modelId) override;
    const Model& load(const std::string& modelId) override;
    Embeddings embed(const std::string& modelId, Cut cut, std::span<const Image> images,
                     const std::stop_token& stop) override;

    /// One network of a model that is a NetworkSet, for a task head to own; the store must outlive it. It
    /// goes to the device that load() would choose. `inputs` need only say what the file does not.
    std::unique_ptr<Network> loadNetwork(const std::string& modelId, const std::string& network,
                                         std::vector<InputSpec> inputs);

    /// Every file that decides the model's results: the network or the manifest first, then all others.
    std::vector<std::filesystem::path> sourceFiles(const std::string& modelId);
    /// How its results differ from those that release 0.1.0 gave, as a clause; empty if they do not.
    std::string changeSinceFirstRelease(const std::string& modelId);
    /// The GPU's reason for refusing a model that has been loaded; empty if it took it, or was not asked.
    std::string whyOnCpu(const std::string& modelId);
    /// All that have been asked for so far, and found.
    std::vector<std::string> knownIds();
    ModelFootprint footprint(const std::string& modelId);

    /// Changes `maxBatch`, also for calls under way; at least 1. On the CPU it bounds the images in work.
    /// Results stay the same.
    void setMaxBatch(int images);
    int maxBatch() const;

private:
    struct State;
    std::unique_ptr<State> m_state;
};

}  // namespace framemill::models

#include "engine/models/model_store.h"

#include <array>
#include <atomic>
#include <mutex>
#include <set>
#include <variant>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/os/file.h"
#include "engine/base/os/machine.h"
#include "engine/models/compiler/split.h"
#include "engine/models/gpu.h"
#include "engine/models/heads/adjusted_model.h"
#include "engine/models/heads/architectures.h"
#include "engine/models/heads/class_regions.h"
#include "engine/models/heads/embedding.h"
#include "engine/models/heads/migrations/changed_readings.h"
#include "engine/models/heads/picture_model.h"
#include "engine/models/heads/trial.h"
#include "engine/models/model_files.h"
#include "engine/models/network_set.h"
#include "engine/models/networks/cpu_network.h"
#include "engine/models/networks/cpu_pool.h"
#include "engine/models/networks/lazy.h"
#include "engine/models/networks/split_network.h"
#include "engine/models/networks/standby.h"

namespace framemill::models {
namespace {

/// Small pictures, such as a classifier's, fill a GPU only in larger batches. A batch of one stays so, since
/// memory is short then.
int batchOnGpu(int maxBatch, double pixels) {
    constexpr double smallPicture = 320 * 320;
    return maxBatch > 1 && pixels <= smallPicture ? 4 * maxBatch : maxBatch;
}

/// Infinite for a network that takes no picture.
double picturePixels(const NetworkSpec& spec) {
    for (const InputSpec& input : spec.inputs)
        if (input.picture) return double(input.shape.at(2) * input.shape.at(3));
    return INFINITY;
}

struct Entry {
    Entry(const std::filesystem::path& file, const std::string& id) {
        if (isManifest(file))
            contents = readNetworkSet(file, id);
        else
            contents = readModelSpec(file, id);
        if (const auto* set = std::get_if<NetworkSet>(&contents); set && !set->architecture.empty())
            infoOfSet = describeSet(*set);
    }

    const ModelInfo& info() const { return infoOfSet ? *infoOfSet : spec().info; }

    const ModelSpec& spec() const {
        if (const auto* single = std::get_if<ModelSpec>(&contents)) return *single;
        throw UnsupportedModel(
            fmt::format("Model '{}' is a set of networks, not a detector or a classifier. Choose another "
                        "model for this step.",
                        std::get<NetworkSet>(contents).id));
    }

    /// Of the input, or of all that the networks of a set declare, at three numbers to a pixel.
    double inputPixels() const {
        if (infoOfSet || std::holds_alternative<ModelSpec>(contents)) return double(info().inputSize.area());
        double numbers = 0;
        for (const auto& [name, member] : std::get<NetworkSet>(contents).networks) {
            for (onnx::Port input : member.signature.inputs) {
                std::erase(input.shape, -1);
                numbers += double(elementsIn(input.shape));
            }
        }
        return numbers / 3;
    }

    std::variant<ModelSpec, NetworkSet> contents;
    /// If it has an architecture.
    std::optional<ModelInfo> infoOfSet;
    Lazy<Model> model;
    /// By Cut.
    std::array<Lazy<NetworkSpec>, 2> cutSpecs;
    std::array<Lazy<Network>, 2> cutNetworks;
};

}  // namespace

struct ModelStore::State {
    explicit State(ModelStoreOptions given)
        : options(std::move(given)),
          cpuThreads(options.cpuThreads > 0 ? options.cpuThreads : usableCores()),
          pool(cpuThreads) {}

    void note(const std::string& text) {
        const std::lock_guard lock(noteMutex);
        if (options.note && notesGiven.insert(text).second) options.note(text);
    }

    Entry& entry(const std::string& modelId) {
        std::unique_lock lock(mutex);
        if (const auto known = byId.find(modelId); known != byId.end()) return *known->second;
        const std::filesystem::path file = findModelFile(modelId, options.folders, options.files);
        std::unique_ptr<Entry>& slot = byFile[file];
        if (!slot) slot = std::make_unique<Entry>(file, modelId);
        Entry& found = *(byId[modelId] = slot.get());
        lock.unlock();
        if (const auto* spec = std::get_if<ModelSpec>(&found.contents))
            for (const std::string& text : spec->notes) note(text);
        return found;
    }

    std::unique_ptr<Network> loadOnGpu(const NetworkSpec& spec) {
        const auto batch = [this, pixels = picturePixels(spec)] { return batchOnGpu(maxBatch, pixels); };
        return withCpuStandby(options.gpu->loadNetwork(spec, batch), pool,
                              [this](const std::string& text) { note(text); });
    }

    /// Null if it cannot be split.
    std::unique_ptr<Network> loadOnBothDevices(const ModelSpec& head) try {
        requireGpuLayout(head);
        const std::optional<network::Split> split = network::splitForGpu(head.network);
        return split ? joinedNetwork(head.network, loadOnGpu(split->front), loadCpuNetwork(split->back, pool))
                     : nullptr;
    } catch (const UnsupportedModel&) {
        return nullptr;
    }

    /// `head`, if there is one, may rule out the GPU too.
    std::unique_ptr<Network> loadOnBestDevice(const NetworkSpec& spec, const ModelSpec* head) {
        if (!options.gpu) return loadCpuNetwork(spec, pool);
        try {
            if (head) requireGpuLayout(*head);
            return loadOnGpu(spec);
        } catch (const UnsupportedModel& reason) {
            if (std::unique_ptr<Network> joined = head ? loadOnBothDevices(*head) : nullptr) {
                note(fmt::format("Model '{}' starts on the GPU and ends on the CPU, because {}.", spec.id,
                                 reason.what()));
                return joined;
            }
            std::unique_ptr<Network> network = loadCpuNetwork(spec, pool);
            note(fmt::format("Model '{}' runs on the CPU, which is much slower. {}", spec.id, reason.what()));
            const std::lock_guard lock(mutex);
            refusals[spec.id] = reason.what();
            return network;
        }
    }

    const ModelStoreOptions options;
    const int cpuThreads;
    std::atomic<int> maxBatch = 1;
    CpuPool pool;
    std::mutex noteMutex;
    std::set<std::string> notesGiven;
    std::mutex mutex;
    std::map<std::filesystem::path, std::unique_ptr<Entry>> byFile;
    std::map<std::string, Entry*> byId;
    /// By NetworkSpec::id.
    std::map<std::string, std::string> refusals;
};

ModelStore::ModelStore(ModelStoreOptions options) : m_state(std::make_unique<State>(std::move(options))) {
    setMaxBatch(m_state->options.maxBatch);
}

ModelStore::~ModelStore() = default;

const ModelInfo& ModelStore::describe(const std::string& modelId) {
    return m_state->entry(modelId).info();
}

const Model& ModelStore::load(const std::string& modelId) {
    Entry& entry = m_state->entry(modelId);
    return entry.model.get([&] {
        if (const auto* set = std::get_if<NetworkSet>(&entry.contents); set && entry.infoOfSet) {
            const auto loadOne = [this](const NetworkSpec& spec) {
                return m_state->loadOnBestDevice(spec, nullptr);
            };
            return architectureOf(*set).load(*set, {loadOne, [this] { return maxBatch(); }});
        }
        const ModelSpec& spec = entry.spec();
        std::unique_ptr<Network> network = m_state->loadOnBestDevice(spec.network, &spec);
        if (spec.needsTrial) tryOnPicture(spec, *network);
        return withAdjustments(spec, pictureModel(spec, std::move(network)));
    });
}

Embeddings ModelStore::embed(const std::string& modelId, Cut cut, std::span<const Image> images,
                             const std::stop_token& stop) {
    Entry& entry = m_state->entry(modelId);
    const ModelSpec& spec = entry.spec();
    const NetworkSpec& part = entry.cutSpecs.at(size_t(cut)).get([&] {
        return std::make_unique<NetworkSpec>(cutShort(spec, cut));
    });
    if (images.empty()) return {};
    const auto load = [&] { return m_state->loadOnBestDevice(part, nullptr); };
    return embeddingsOf(spec, entry.cutNetworks.at(size_t(cut)).get(load), images, stop);
}

std::unique_ptr<Network> ModelStore::loadNetwork(const std::string& modelId, const std::string& network,
                                                 std::vector<InputSpec> inputs) {
    const auto* set = std::get_if<NetworkSet>(&m_state->entry(modelId).contents);
    if (!set)
        throw UnsupportedModel(
            fmt::format("Model '{}' is a single network, but a folder that has the network '{}' is needed.",
                        modelId, network));
    return m_state->loadOnBestDevice(set->specOf(network, std::move(inputs)), nullptr);
}

std::vector<std::filesystem::path> ModelStore::sourceFiles(const std::string& modelId) {
    const Entry& entry = m_state->entry(modelId);
    const auto* set = std::get_if<NetworkSet>(&entry.contents);
    return set ? set->sourceFiles() : entry.spec().sourceFiles;
}

std::string ModelStore::changeSinceFirstRelease(const std::string& modelId) {
    const auto* spec = std::get_if<ModelSpec>(&m_state->entry(modelId).contents);
    return spec ? changedReadingOf(*spec) : "";
}

std::string ModelStore::whyOnCpu(const std::string& modelId) {
    const auto* spec = std::get_if<ModelSpec>(&m_state->entry(modelId).contents);
    const std::lock_guard lock(m_state->mutex);
    for (const auto& [id, reason] : m_state->refusals)
        if (spec ? id == spec->network.id : id.starts_with(modelId + " (")) return reason;
    return "";
}

std::vector<std::string> ModelStore::knownIds() {
    const std::lock_guard lock(m_state->mutex);
    std::vector<std::string> ids;
    ids.reserve(m_state->byId.size());
    for (const auto& [id, entry] : m_state->byId) ids.push_back(id);
    return ids;
}

ModelFootprint ModelStore::footprint(const std::string& modelId) {
    const Entry& entry = m_state->entry(modelId);
    const double pixels = entry.inputPixels();
    size_t fileBytes = 0;
    for (const std::filesystem::path& file : sourceFiles(modelId)) {
        std::error_code vanished;
        const size_t bytes = std::filesystem::file_size(file, vanished);
        if (!vanished) fileBytes += bytes;
    }
    // A network's activations grow with its width, and its weights with the square of that.
    const double pictureWeights =
        entry.infoOfSet ? double(sizeOfFile(entry.infoOfSet->file)) : double(fileBytes);
    const double width = std::sqrt(std::max(pictureWeights / 12e6, 1.0));
    const auto activations = [&](double bytesPerPixel, int images) {
        return size_t(bytesPerPixel * width * pixels * images);
    };
    if (!m_state->options.gpu)
        return {.hostBytes = 4 * fileBytes + activations(250, std::min(m_state->cpuThreads, maxBatch()))};
    constexpr size_t pinnedBytes = 32 << 20;
    return {.hostBytes = 4 * fileBytes + pinnedBytes,
            .gpuBytes = fileBytes + activations(60, batchOnGpu(maxBatch(), pixels) * Gpu::concurrentBatches)};
}

void ModelStore::setMaxBatch(int images) {
    m_state->maxBatch = std::max(images, 1);
    m_state->pool.setLimit(images);
}

int ModelStore::maxBatch() const {
    return m_state->maxBatch;
}

}  // namespace framemill::models

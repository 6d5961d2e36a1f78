#include "engine/models/model_store.h"

#include <atomic>
#include <mutex>
#include <set>
#include <thread>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/models/adjusted_model.h"
#include "engine/models/class_regions.h"
#include "engine/models/cpu_model.h"
#include "engine/models/cpu_pool.h"
#include "engine/models/gpu.h"
#include "engine/models/gpu_model_services.h"
#include "engine/models/model_files.h"

namespace framemill::models {
namespace {

/// A model that is loaded by the first to ask for it, while the others wait. A failure is tried again.
class LazyModel {
public:
    const Model& get(const std::function<std::unique_ptr<Model>()>& load) {
        const std::lock_guard lock(m_mutex);
        if (!m_model) m_model = load();
        return *m_model;
    }

private:
    std::mutex m_mutex;
    std::unique_ptr<Model> m_model;
};

struct Entry {
    ModelSpec spec;
    /// For images that overflow on the GPU.
    LazyModel standby;
    LazyModel model;
};

}  // namespace

struct ModelStore::State {
    explicit State(ModelStoreOptions given)
        : options(std::move(given)),
          cpuThreads(options.cpuThreads > 0 ? options.cpuThreads
                                            : std::max(int(std::thread::hardware_concurrency()), 1)),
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
        if (!slot) slot = std::make_unique<Entry>(readModelSpec(file, modelId));
        Entry& found = *(byId[modelId] = slot.get());
        lock.unlock();
        for (const std::string& text : found.spec.notes) note(text);
        return found;
    }

    std::unique_ptr<Model> loadOnBestDevice(Entry& entry) {
        const auto loadOnCpu = [this, &entry] { return loadCpuModel(entry.spec, pool); };
        if (!options.gpu) return loadOnCpu();
        try {
            requireGpuLayout(entry.spec);
            return options.gpu->loadModel(
                entry.spec,
                {.maxBatch = [this] { return maxBatch.load(); },
                 .cpuModel = [&entry, loadOnCpu]() -> const Model& { return entry.standby.get(loadOnCpu); },
                 .note = [this](const std::string& text) { note(text); }});
        } catch (const UnsupportedModel& reason) {
            std::unique_ptr<Model> model = loadOnCpu();
            note(fmt::format("Model '{}' runs on the CPU, which is much slower. {}", entry.spec.id,
                             reason.what()));
            return model;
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
};

ModelStore::ModelStore(ModelStoreOptions options) : m_state(std::make_unique<State>(std::move(options))) {
    setMaxBatch(m_state->options.maxBatch);
}

ModelStore::~ModelStore() = default;

const ModelInfo& ModelStore::describe(const std::string& modelId) {
    return m_state->entry(modelId).spec.info;
}

const Model& ModelStore::load(const std::string& modelId) {
    Entry& entry = m_state->entry(modelId);
    return entry.model.get([&] { return withAdjustments(entry.spec, m_state->loadOnBestDevice(entry)); });
}

std::vector<std::filesystem::path> ModelStore::sourceFiles(const std::string& modelId) {
    return m_state->entry(modelId).spec.sourceFiles;
}

ModelFootprint ModelStore::footprint(const std::string& modelId) {
    const ModelSpec& spec = m_state->entry(modelId).spec;
    size_t fileBytes = 0;
    for (const std::filesystem::path& file : spec.sourceFiles) {
        std::error_code vanished;
        const size_t bytes = std::filesystem::file_size(file, vanished);
        if (!vanished) fileBytes += bytes;
    }
    // A network's activations grow with its width, and its weights with the square of that.
    const double width = std::sqrt(std::max(double(fileBytes) / 12e6, 1.0));
    const auto activations = [&](double bytesPerPixel, int images) {
        return size_t(bytesPerPixel * width * double(spec.info.inputSize.area()) * images);
    };
    if (!m_state->options.gpu)
        return {.hostBytes = 4 * fileBytes + activations(250, std::min(m_state->cpuThreads, maxBatch()))};
    constexpr size_t pinnedBytes = 32 << 20;
    return {.hostBytes = 4 * fileBytes + pinnedBytes,
            .gpuBytes = fileBytes + activations(60, maxBatch() * GpuModelServices::concurrentBatches)};
}

void ModelStore::setMaxBatch(int images) {
    m_state->maxBatch = std::max(images, 1);
    m_state->pool.setLimit(images);
}

int ModelStore::maxBatch() const {
    return m_state->maxBatch;
}

}  // namespace framemill::models

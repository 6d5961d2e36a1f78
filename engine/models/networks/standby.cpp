#include "engine/models/networks/standby.h"

#include <mutex>
#include <vector>

#include <fmt/format.h>

#include "engine/models/networks/cpu_network.h"
#include "engine/models/networks/lazy.h"
#include "engine/models/networks/network_batch.h"

namespace framemill::models {
namespace {

class NetworkWithStandby : public Network {
public:
    NetworkWithStandby(std::unique_ptr<Network> onGpu, CpuPool& pool,
                       std::function<void(const std::string&)> note)
        : Network(onGpu->spec()), m_onGpu(std::move(onGpu)), m_pool(pool), m_note(std::move(note)) {}

private:
    void runBatches(std::span<const NetworkInputs> items, const Reader& read,
                    const std::stop_token& stop) const override {
        std::mutex mutex;
        std::vector<size_t> rejected;
        const auto readAndCollect = [&](NetworkBatch& batch, size_t first) {
            read(batch, first);
            const std::lock_guard lock(mutex);
            for (const auto& [slot, part] : batch.rejected) rejected.push_back(first + slot);
        };
        m_onGpu->forEachBatch(items, readAndCollect, stop);
        for (const size_t item : rejected) {
            const Network& onCpu = m_onCpu.get([this] { return loadCpuNetwork(spec(), m_pool); });
            onCpu.forEachBatch(
                items.subspan(item, 1), [&](NetworkBatch& batch, size_t) { read(batch, item); }, stop);
            m_note(fmt::format(
                "Model '{}' overflows the GPU's 16-bit numbers on some images. Those are run again on the "
                "CPU, which is much slower. `framemill models check` names the layer.",
                spec().id));
        }
    }

    std::unique_ptr<Network> m_onGpu;
    mutable Lazy<Network> m_onCpu;
    CpuPool& m_pool;
    std::function<void(const std::string&)> m_note;
};

}  // namespace

std::unique_ptr<Network> withCpuStandby(std::unique_ptr<Network> onGpu, CpuPool& pool,
                                        std::function<void(const std::string&)> note) {
    return std::make_unique<NetworkWithStandby>(std::move(onGpu), pool, std::move(note));
}

}  // namespace framemill::models

#include <algorithm>

#include "engine/jobs/runner/shards/scheduler.h"
#include "engine/jobs/runner/shards/shard_task.h"

namespace framemill::jobs {
namespace {

class GpuScheduler : public Scheduler {
public:
    GpuScheduler(MachineType machineType, std::vector<std::string> gpus)
        : m_machineType(machineType), m_gpus(std::move(gpus)), m_tasks(m_gpus.size()) {}

    Site site() const override { return {m_machineType, int(m_gpus.size())}; }

    void start(const Manifest& manifest) override {
        m_manifest = manifest;
        m_nextShard = 0;
        for (std::optional<ShardTask>& task : m_tasks) task.reset();
    }

    bool wait(std::chrono::milliseconds timeout) override {
        const auto running = [this] { return std::ranges::count(m_tasks, true, isRunning); };
        const std::chrono::milliseconds share = timeout / std::max<int64_t>(running(), 1);
        for (size_t i = 0; i < m_tasks.size(); ++i) {
            if (m_tasks[i] && m_tasks[i]->poll(share)) m_tasks[i].reset();
            if (m_tasks[i] || m_nextShard == m_manifest.shards) continue;
            m_tasks[i].emplace(m_manifest, m_nextShard++, m_gpus[i]).poll({});
        }
        return running() > 0;
    }

    void cancel() override {
        m_nextShard = m_manifest.shards;
        for (std::optional<ShardTask>& task : m_tasks)
            if (task) task->askToStop();
    }

private:
    static bool isRunning(const std::optional<ShardTask>& task) { return task.has_value(); }

    MachineType m_machineType;
    std::vector<std::string> m_gpus;
    /// By GPU.
    std::vector<std::optional<ShardTask>> m_tasks;
    Manifest m_manifest;
    int m_nextShard = 0;
};

}  // namespace

std::unique_ptr<Scheduler> makeGpuScheduler(const JobSettings& settings, std::vector<std::string> gpus) {
    if (settings.maxParallelTasks > 0) gpus.resize(std::min<size_t>(gpus.size(), settings.maxParallelTasks));
    // No task may give way to the CPU by itself, or the rows would be a mixture.
    const MachineType type = settings.machineType == MachineType::Cpu ? MachineType::Cpu : MachineType::Gpu;
    return std::make_unique<GpuScheduler>(type, std::move(gpus));
}

}  // namespace framemill::jobs

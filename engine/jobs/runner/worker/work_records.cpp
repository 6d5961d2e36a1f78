#include "engine/jobs/runner/worker/work_records.h"

#include "engine/base/units.h"
#include "engine/jobs/store/ledger.h"
#include "engine/results/output_folder.h"
#include "engine/workflow/stream_state.h"

using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

class StoreRecords : public WorkRecords {
public:
    StoreRecords(const std::filesystem::path& dataFolder, const std::string& id)
        : m_store(dataFolder), m_job(m_store, id), m_readingStore(dataFolder) {}

    Assignment assignment() const override {
        const RowFileRecord rows = m_ledger.rowFile();
        return {m_job.settings(),     m_ledger.inputRoot(), m_output.rowFile(rows.generation), rows.bytes, 1,
                m_job.identity().hash};
    }
    std::vector<PendingInput> pendingAfter(const std::string& path, int limit) override {
        return m_readingLedger.pendingAfter(path, limit);
    }
    void setDevice(const Device& device) override {
        m_job.setDevice(device.machineType, device.name, device.workers);
        m_maker = m_ledger.numberOf({thisRelease(), device.machineType, device.name, device.whyNotGpu});
    }
    bool chooseModel(const std::string& id, const std::string& hashes) override {
        return m_ledger.chooseModel(id, hashes);
    }
    void commit(Checkpoint checkpoint) override {
        for (const Piece& piece : checkpoint.pieces) m_output.recordFinished(piece.savedFiles);
        checkpoint.maker = m_maker;
        m_ledger.commit(checkpoint);
    }
    void fail(const Failure& failure) override { m_ledger.fail(failure); }
    void replayUnusableCheckpoints(const Workflow& workflow) override {
        jobs::replayUnusableCheckpoints(m_job, workflow);
    }

private:
    JobStore m_store;
    JobRecord m_job;
    Ledger m_ledger{m_job};
    int64_t m_maker = 0;
    /// Decoder threads fetch inputs through a connection of their own.
    JobStore m_readingStore;
    Ledger m_readingLedger{{m_readingStore, m_job.id()}};
    results::OutputFolder m_output{m_job.summary().output};
    FileLock m_lock = FileLock::acquire(m_output.workerLock(), 10s).value();
};

}  // namespace

Device describeDevice(const std::string& gpu, int cores, const std::map<std::string, std::string>& whyOnCpu) {
    const std::string cpu = "CPU, " + formatCount(cores, "core");
    if (gpu.empty()) return {"cpu", cpu};
    Device device{"gpu", gpu};
    int64_t refused = 0;
    for (const auto& [id, reason] : whyOnCpu)
        if (!reason.empty())
            device.whyNotGpu += (refused++ > 0 ? " Model '" : "Model '") + id + "': " + reason;
    if (refused == 0) return device;
    if (refused == std::ssize(whyOnCpu))
        return {"cpu", cpu + ", with " + gpu + " for decoding", 0, device.whyNotGpu};
    device.name += ", with " + formatCount(refused, "model") + " on the CPU";
    return device;
}

std::unique_ptr<WorkRecords> openStoreRecords(const std::filesystem::path& dataFolder,
                                              const std::string& id) {
    return std::make_unique<StoreRecords>(dataFolder, id);
}

void replayUnusableCheckpoints(JobRecord job, const Workflow& workflow) {
    const auto isUnusable = [&](const std::string& saved) {
        try {
            const StreamState restored(workflow, saved);
            return false;
        } catch (const InputError&) {
            return true;
        }
    };
    for (const std::string& path : Ledger(job).dropCheckpoints(isUnusable))
        job.log({Severity::Warning, "bad_checkpoint",
                 "The saved state of " + path +
                     " cannot be restored, so the video is processed again from its start."});
}

}  // namespace framemill::jobs

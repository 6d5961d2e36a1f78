#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "engine/jobs/checkpoint.h"
#include "engine/jobs/job_settings.h"

namespace framemill::inline workflow {
struct Workflow;
}

namespace framemill::jobs {

class JobRecord;

/// What a worker is to do, and where its rows go.
struct Assignment {
    JobSettings settings;
    std::filesystem::path inputRoot;
    std::filesystem::path rowFile;
    int64_t rowFileBytes = 0;
    /// The workers, this one included, that share the machine's cores and memory.
    int tasksOnMachine = 1;
    /// JobIdentity::hash, which the models must still give.
    std::string identity;
};

struct Device {
    /// Where the models run: "cpu" or "gpu".
    std::string machineType;
    std::string name;
    int workers = 0;
    /// As RowMaker's. A shard's journal leaves it out, and has it among its warnings.
    std::string whyNotGpu;
};

/// Without workers. `gpu` is its name, or empty if none is open. `whyOnCpu` has an entry for each model, by
/// its id: the GPU's reason for refusing it, or nothing.
Device describeDevice(const std::string& gpu, int cores, const std::map<std::string, std::string>& whyOnCpu);

/// Where a worker gets its inputs and keeps its checkpoints: the store, or the plain files of a shard.
/// Throws StorageError.
class WorkRecords {
public:
    virtual ~WorkRecords() = default;

    virtual Assignment assignment() const = 0;
    /// As Ledger's, but it may be called while another thread uses the rest.
    virtual std::vector<PendingInput> pendingAfter(const std::string& path, int limit) = 0;
    virtual void setDevice(const Device& device) = 0;
    /// As Ledger's.
    virtual bool chooseModel(const std::string& id, const std::string& hashes) = 0;
    virtual void commit(Checkpoint checkpoint) = 0;
    /// Gives up on an unfinished input, keeping the rows it has.
    virtual void fail(const Failure& failure) = 0;
    /// Starts afresh the videos whose saved state `workflow` cannot restore.
    virtual void replayUnusableCheckpoints(const Workflow& workflow) = 0;
};

/// Waits for the job's previous worker to be gone.
std::unique_ptr<WorkRecords> openStoreRecords(const std::filesystem::path& dataFolder, const std::string& id);

/// Starts afresh the job's videos whose state another release has saved in another form, and logs that.
void replayUnusableCheckpoints(JobRecord job, const Workflow& workflow);

}  // namespace framemill::jobs

#include "engine/jobs/runner/queue.h"

#include <thread>

#include "engine/base/os/interruption.h"
#include "engine/jobs/runner/examination.h"
#include "engine/jobs/runner/export_stage.h"
#include "engine/jobs/runner/notifier.h"
#include "engine/jobs/runner/supervisor.h"

using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

std::filesystem::path queueLock(const JobStore& store) {
    return store.dataFolder() / "locks" / "queue";
}

/// Does `change` unless somebody has taken the job out of the queue meanwhile.
bool ifStillQueued(JobStore& store, const std::string& id, const std::function<void(JobRecord)>& change) {
    Transaction transaction(store.database());
    const std::optional<JobSummary> job = store.find(id);
    if (!job || job->state != JobState::Queued) return false;
    change(JobRecord(store, id));
    transaction.commit();
    return true;
}

void runQueued(JobStore& store, const std::string& id) {
    const JobRecord job(store, id);
    const JobSettings settings = job.settings();
    auto worker = startWorker(settings, store.dataFolder());
    const Claim claim = claimExisting(job);
    // It had inputs when it was queued.
    Examined examined = examine(settings, store.dataFolder(), {}, IfNoInput::ThrowDiskGone);
    requireSameModels(job, examined.identity);
    if (worker) worker->waitUntilReady();
    if (!ifStillQueued(store, id, [](JobRecord queued) { queued.beginProcessing(); })) return;
    supervise(claim, std::move(examined.inputs), examined.notes, std::move(worker),
              {.isInterrupted = wasInterrupted});
}

void runOrFail(JobStore& store, const std::string& id) {
    // Whoever queued it may not have let go yet.
    if (FileLock::isHeld(jobLockFile(store, id))) return std::this_thread::sleep_for(20ms);
    Outcome outcome{JobState::Failed, Cause::Internal};
    try {
        return runQueued(store, id);
    } catch (const Error& error) {
        outcome = {error.cause() == Cause::DiskGone ? JobState::Paused : JobState::Failed, error.cause(),
                   error.what()};
    } catch (const std::exception& error) {
        outcome.message = error.what();
    }
    // The file comes first, for whoever waits for the record.
    refreshJobReport(store, id, outcome);
    if (!ifStillQueued(store, id, [&](const JobRecord& job) { finishJob(job, outcome); }))
        refreshJobReport(store, id);
}

}  // namespace

void runQueue(const std::filesystem::path& dataFolder) {
    catchInterruptions();
    if (!pathExists(dataFolder)) return;
    JobStore store(dataFolder);
    // Looking again after letting go finds a job whose submitter saw the lock still held.
    while (!store.queue().empty() && !wasInterrupted()) {
        const std::optional<FileLock> lock = FileLock::acquire(queueLock(store));
        if (!lock) return;
        for (std::vector<std::string> ids; !wasInterrupted() && !(ids = store.queue()).empty();) {
            runOrFail(store, ids.front());
            startNotifier(store);
        }
    }
}

bool isQueueRunning(const JobStore& store) {
    return FileLock::isHeld(queueLock(store));
}

}  // namespace framemill::jobs

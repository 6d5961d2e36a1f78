#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "engine/base/os/file_lock.h"
#include "engine/jobs/jobs.h"
#include "engine/jobs/store/job_record.h"

namespace framemill::jobs {
namespace {

using KnownJobs = std::map<std::string, JobSummary>;

/// Until it is queued or started, a new job is stored as interrupted, which is what a crash would leave.
std::vector<JobSummary> listSetUpJobs(JobStore& store) {
    std::vector<JobSummary> jobs = store.list();
    std::erase_if(jobs, [&](const JobSummary& job) {
        if (job.state != JobState::Interrupted || !job.cause.empty()) return false;
        return FileLock::isHeld(jobLockFile(store, job.id)) || store.find(job.id) != job;
    });
    return jobs;
}

JobChanges update(KnownJobs& known, std::vector<JobSummary> jobs) {
    JobChanges changes;
    KnownJobs previous = std::exchange(known, {});
    for (JobSummary& job : jobs) {
        const auto before = previous.extract(job.id);
        if (!before || before.mapped() != job) changes.changed.push_back(job);
        known[job.id] = std::move(job);
    }
    for (const auto& [id, job] : previous) changes.removed.push_back(id);
    return changes;
}

}  // namespace

JobSummary waitForJob(JobStore& store, const std::string& id, const RunObserver& observer) {
    const JobRecord record(store, id);
    std::string suspension;
    for (int64_t lastLogId = 0, round = 1;; ++round) {
        JobSummary job = record.summary();
        if (isActive(job.state) && std::exchange(suspension, job.message).empty() && !suspension.empty() &&
            observer.log)
            observer.log({Severity::Warning, "suspended", suspension});
        if (observer.log)
            for (const LogRecord& line : record.logs(lastLogId)) {
                observer.log(line);
                lastLogId = line.id;
            }
        if (observer.progress) observer.progress(job);
        if (!isActive(job.state) || (observer.isInterrupted && observer.isInterrupted())) return job;
        // The process that ran the queue may have been killed.
        if (job.state == JobState::Queued && round % 20 == 0) startQueue(store);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
}

void watchJobs(const std::filesystem::path& dataFolder, std::chrono::milliseconds interval,
               const std::stop_token& stop, const std::function<void(JobChanges)>& report) {
    std::optional<JobStore> store;
    KnownJobs known;
    std::optional<std::string> lastError;
    std::mutex mutex;
    std::condition_variable_any never;
    for (std::unique_lock lock(mutex); !stop.stop_requested();) {
        JobChanges changes;
        try {
            if (!store) store.emplace(dataFolder);
            changes = update(known, listSetUpJobs(*store));
        } catch (const std::exception& error) {
            store.reset();
            changes.error = error.what();
        }
        const bool errorIsNews = std::exchange(lastError, changes.error) != changes.error;
        if (errorIsNews || !changes.changed.empty() || !changes.removed.empty()) report(std::move(changes));
        never.wait_for(lock, stop, interval, [] { return false; });
    }
}

}  // namespace framemill::jobs

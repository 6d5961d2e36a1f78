#pragma once

// Starting, controlling and watching jobs, from any process. To read about them, see JobStore and
// job_details.h. A request that cannot be met throws Refusal, which says why; a failing disk, StorageError.

#include <chrono>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <vector>

#include "engine/jobs/job_option.h"
#include "engine/jobs/job_store.h"

namespace framemill::jobs {

/// What to do if the output folder holds other work, or the same.
enum class IfOutputExists { ContinueOrRefuse, Overwrite };

/// Throws Refusal if it does not exist, and Error (DiskGone) if its disk does not answer.
void requireInput(const std::filesystem::path& input);

/// Throws Refusal or DefinitionError if the Workflow, a model or the output is unusable. Looks at no input.
void checkJob(const JobSettings& settings, const std::filesystem::path& dataFolder);

/// Runs a job in the foreground until it stops, outside the queue. If the output folder holds the same work,
/// does what is left of that and retries what failed.
JobSummary runJob(const std::filesystem::path& dataFolder, JobSettings settings,
                  IfOutputExists existing = IfOutputExists::ContinueOrRefuse,
                  const RunObserver& observer = {});

/// Like runJob(), but queues the job and gives its id. It runs in the background, after those queued before
/// it, and outlives this process. If the same work is queued or running under `settings.id`, nothing changes.
std::string submitJob(JobStore& store, JobSettings settings,
                      IfOutputExists existing = IfOutputExists::ContinueOrRefuse);

/// These two return at once. A running job stops within two seconds, frees the GPU and exports its rows.
void pauseJob(JobStore& store, const std::string& id);
void abortJob(JobStore& store, const std::string& id);

/// Queues a paused or interrupted job, which goes on with the rest of its budget.
void resumeJob(JobStore& store, const std::string& id, const JobOverrides& overrides = {});
/// Queues any stopped job with a new budget. It does what is left, and retries failed inputs.
void restartJob(JobStore& store, const std::string& id, const JobOverrides& overrides = {});
/// Resumes a job or restarts it, as its state needs.
void continueJob(JobStore& store, const std::string& id, const JobOverrides& overrides = {});

/// Discards the job's results and queues all of it again. Throws Refusal if its folder holds other work now.
void restartJobAfresh(JobStore& store, const std::string& id, const JobOverrides& overrides);

/// Copies all that a stopped job has written into `folder`, where it can then go on: for a disk that is full.
/// The old files stay, and so does the job, until it is resumed or restarted with that output. Throws Refusal
/// if the folder holds results, and StorageError.
void copyResults(JobStore& store, const std::string& id, const std::filesystem::path& folder);

/// Forgets a job that is not running. Its results go too if they are inside the data folder.
void deleteJob(JobStore& store, const std::string& id);

/// Makes sure that queued jobs are being run, as after a reboot. The functions above do so themselves.
void startQueue(JobStore& store);

/// Follows a job until it is no longer active, or until the observer is interrupted, which leaves it alone.
JobSummary waitForJob(JobStore& store, const std::string& id, const RunObserver& observer = {});

struct JobChanges {
    /// New or changed, newest first.
    std::vector<JobSummary> changed;
    std::vector<std::string> removed;
    /// Why the store cannot be read at present; otherwise empty.
    std::string error;
};

/// Reports all jobs, then what has changed after each interval, until stopped. Never throws.
void watchJobs(const std::filesystem::path& dataFolder, std::chrono::milliseconds interval,
               const std::stop_token& stop, const std::function<void(JobChanges)>& report);

/// `listener` hears, on any thread, what this process has been waiting for since five seconds: a disk, the
/// GPU or the job store. Call it once, before there are threads.
void reportWaitsTo(std::function<void(const std::string&)> listener);

/// The first thing in `framemill`'s main(). If the arguments are those of a process that the engine starts
/// for itself, plays that part and gives the exit status.
std::optional<int> runEngineProcess(std::span<char* const> arguments);

}  // namespace framemill::jobs

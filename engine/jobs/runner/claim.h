#pragma once

#include "engine/base/os/file_lock.h"
#include "engine/jobs/job_inputs.h"
#include "engine/jobs/store/job_record.h"

namespace framemill::jobs {

/// The sole right to work on a job and on its output folder.
struct Claim {
    JobRecord job;
    FileLock jobLock;
    FileLock outputLock;
};

/// The job that these settings mean: the one in their output folder if it is the same work, else a new one,
/// which takes over the rows if the folder is a copy or comes from another data folder.
/// It takes the settings, and is ready to do what is left and to retry what failed. Throws Refusal if the
/// folder holds other work and `overwrite` is not set, or if somebody is working on either.
Claim claimFor(JobStore& store, JobSettings settings, const JobIdentity& identity, const JobInputs& inputs,
               bool overwrite);

/// Throws Refusal if somebody is working on the job or its folder, and DiskGone if that is not its own.
Claim claimExisting(const JobRecord& job);

/// A job keeps the definition that it began with. If the settings name its template, and that has changed
/// since, this puts the job's own in its place, and gives a warning that says so.
std::optional<LogRecord> keepEarlierTemplate(JobSettings& settings, const std::filesystem::path& dataFolder);

/// Throws Refusal unless `identity`, made from the job's own settings, is still the job's.
void requireSameModels(const JobRecord& job, const JobIdentity& identity);
/// Throws Refusal unless the input and output of `settings` are the job's own, perhaps moved.
void requireSamePlaces(const JobRecord& job, const JobSettings& settings, const JobInputs& inputs);

/// Throws Refusal if somebody is working on the job.
FileLock lockJob(const JobStore& store, const std::string& id);

/// Whether a run that follows this state has a new budget of machine time.
bool beginsNewBudget(JobState previous);

}  // namespace framemill::jobs

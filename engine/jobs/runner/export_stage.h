#pragma once

#include <string>

#include "engine/jobs/store/job_record.h"
#include "engine/results/output_folder.h"

namespace framemill::jobs {

/// The stage `export`: writes the job's results and failures.jsonl from what is committed, whatever its
/// state. It may be cut off anywhere and run again. Needs the output folder's lock; throws StorageError.
void exportResults(const JobRecord& job);

/// Its last step alone, with which the folder can go on under any data folder. Since rows are only appended,
/// it may be taken while the job runs.
void exportLedger(const JobRecord& job);

/// The contents of job.json, as compact JSON.
std::string jobReport(const JobRecord& job, const JobSummary& summary);

/// Needs the output folder's lock; throws StorageError.
void writeJobReport(const JobRecord& job, const JobSummary& summary);

/// Brings job.json up to date outside a run, with `outcome` if that is about to be recorded. It takes the
/// folder's lock, and does nothing if the folder is missing, in use or full: the next run writes the file.
void refreshJobReport(JobStore& store, const std::string& id, const std::optional<Outcome>& outcome = {});

/// Warns in the job's log.
results::OutputFolder::SetAsideLog setAsideLogOf(JobRecord job);

}  // namespace framemill::jobs

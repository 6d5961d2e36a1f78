#pragma once

// What a job does about files that have come, gone, moved or changed since its last run.

#include <functional>

#include "engine/jobs/job_inputs.h"
#include "engine/jobs/store/job_record.h"

namespace framemill::jobs {

/// Whether these are the job's own files in another place: most of them, or of the job's, are the same.
bool recognisesInputs(const JobRecord& job, const JobInputs& inputs);

/// Throws Refusal if so many finished files now have other contents that a card must have been changed.
void requireSameFiles(const JobRecord& job, const JobInputs& inputs);

/// Brings the job's records up to date, whole or not at all. Needs the job's Claim. Throws as
/// requireSameFiles(), OutputFolder::requireRows() and readPatiently() do, and StorageError.
void takeInInputs(JobRecord job, const JobInputs& inputs, const std::function<bool()>& isInterrupted = {});

}  // namespace framemill::jobs

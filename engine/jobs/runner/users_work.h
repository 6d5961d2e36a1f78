#pragma once

// Corrections, and what the user has set for counting, follow the files that they are for.

#include "engine/jobs/store/input_comparison.h"
#include "engine/results/output_folder.h"

namespace framemill::jobs {

bool hasUsersWork(const results::OutputFolder& output);

/// The ledger must still have the old names. Until it has the new ones, this may be repeated. Throws Refusal
/// and StorageError.
void moveUsersWork(const Ledger& ledger, const results::OutputFolder& output, const JobInputs& inputs,
                   const InputComparison& comparison);

/// For a job whose rows are about to be overwritten, which the user's work outlives. Throws the same.
void keepUsersWork(const JobRecord& job, const JobInputs& inputs, const results::OutputFolder& output);

}  // namespace framemill::jobs

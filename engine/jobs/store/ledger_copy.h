#pragma once

// An output folder has a copy of its job's ledger, so that the job can go on under any data folder. It is an
// SQLite file, which is only ever opened in the data folder: the output may be where SQLite cannot work.

#include <string>
#include <vector>

#include "engine/jobs/store/job_record.h"

namespace framemill::jobs {

/// Writes the file whole or not at all. It has no settings, and no video's state that holds one of
/// `secrets`. Not within a transaction. Throws StorageError.
void saveLedgerCopy(const JobRecord& job, const std::filesystem::path& file,
                    const std::vector<std::string>& secrets);

/// Gives a new job the identity, the input and the ledger of the one that wrote `file`. False if that is
/// damaged, or of a later release. Not within a transaction. Throws StorageError.
bool loadLedgerCopy(const JobRecord& job, const std::filesystem::path& file);

}  // namespace framemill::jobs

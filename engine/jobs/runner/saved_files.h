#pragma once

// Saved pictures and videos are named after their input, so they follow its rows: to its new name if it was
// renamed, and out of the way if it is to be done again.

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "engine/jobs/store/input_comparison.h"

namespace framemill::jobs {

/// Paths below the job's output, from and to.
using PathChanges = std::vector<std::pair<std::string, std::string>>;

struct SavedFileMoves {
    /// By the name that an input has had so far, how the paths in its rows begin, and how they will.
    std::map<std::string, PathChanges> stems;
    PathChanges files;
};

/// Changes nothing.
SavedFileMoves planSavedFileMoves(const JobRecord& job, const JobInputs& inputs,
                                  const InputComparison& comparison);

/// Moves the files of Ledger::savedMoves(). It may be cut off anywhere and run again. Needs the job's Claim;
/// throws StorageError.
void finishSavedFileMoves(const JobRecord& job, const results::OutputFolder::SetAsideLog& log);

}  // namespace framemill::jobs

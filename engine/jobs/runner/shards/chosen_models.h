#pragma once

// The models whose ids come from a step: a round's tasks agree on them through its folder, as a job's workers
// do through its Ledger. Throws StorageError.

#include <map>
#include <string>

#include "engine/jobs/runner/shards/manifest.h"

namespace framemill::jobs {

/// As Ledger::chosenModels().
std::map<std::string, std::string> chosenModelsOf(const Manifest& manifest);
/// As Ledger::chooseModel(). Of tasks that choose at once, one wins.
bool chooseModelFor(const Manifest& manifest, const std::string& id, const std::string& hashes);

}  // namespace framemill::jobs

#pragma once

// What the user has set for a folder or a file follows it when it is renamed.

#include <map>
#include <string>

#include "engine/base/ids.h"
#include "engine/results/output_folder.h"

namespace framemill::results::objects {

/// By their present names, all inputs of a job, each with the name that it has had so far. That is empty for
/// one that is new, or has stayed where it was without rows or without its file.
using FormerNames = std::map<std::string, std::string>;

/// Rewrites counting.json, if a line, zone, road or clock is affected. `records` stands for what the former
/// names were read from: a second call with the same does not move anything twice. Throws Refusal and
/// StorageError.
void followMovedScopes(const OutputFolder& output, const FormerNames& names, Seed records);

}  // namespace framemill::results::objects

#pragma once

// What the user has set for a folder or a file follows it when it is renamed.

#include <filesystem>
#include <map>
#include <string>

namespace framemill::results::objects {

/// By their present names, all inputs of a job, each with the name under which it had its rows so far. That
/// is empty for one that has none, or whose file is gone.
using FormerNames = std::map<std::string, std::string>;

/// Rewrites counting.json, if a line, zone, road or clock is affected. Throws Refusal and StorageError.
void followMovedScopes(const std::filesystem::path& outputFolder, const FormerNames& names);

}  // namespace framemill::results::objects

#pragma once

#include <filesystem>

namespace framemill::models {

/// Empties `folder`, unpacks the archive into it, and gives the one network that it holds at any depth, with
/// its package around it. Writes only plain files, and none outside the folder. Throws Refusal, also for an
/// archive that holds too many members or grows too large, and StorageError.
std::filesystem::path unpackModel(const std::filesystem::path& archive, const std::filesystem::path& folder);

}  // namespace framemill::models

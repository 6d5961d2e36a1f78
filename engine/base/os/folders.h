#pragma once

// Putting a whole folder in place. Everything here throws StorageError.

#include <filesystem>

namespace framemill::inline base {

/// Makes everything below `folder` last. It syncs the whole disk, which is far faster than a call for each
/// of many small files.
void syncContents(const std::filesystem::path& folder);

/// Swaps two folders in one step, and syncs the name `second`. False, with nothing changed, where the file
/// system cannot.
bool exchangeFolders(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace framemill::inline base

#pragma once

// Whole folders. Everything here throws StorageError.

#include <filesystem>

namespace framemill::inline base {

/// Where this user's Framemill keeps what it can make again. It need not exist.
std::filesystem::path cacheFolder();

/// Takes all rights from everybody but the owner, if the path exists and its file system has such rights.
void makePrivate(const std::filesystem::path& path);

/// createFolders(), for the owner alone. A folder that is meant for everybody, such as /tmp, stays so.
void createPrivateFolder(const std::filesystem::path& folder);

/// Makes everything below `folder` last. It syncs the whole disk, which is far faster than a call for each
/// of many small files.
void syncContents(const std::filesystem::path& folder);

/// Swaps two folders in one step, and syncs the name `second`. False, with nothing changed, where the file
/// system cannot.
bool exchangeFolders(const std::filesystem::path& first, const std::filesystem::path& second);

}  // namespace framemill::inline base

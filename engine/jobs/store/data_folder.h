#pragma once

// Keeping a data folder usable when it is moved or its disk is full.

#include <filesystem>

#include "engine/jobs/store/database.h"

namespace framemill::jobs {

/// If the data folder has been moved or copied, makes the store's paths and the lists of batches that
/// pointed into its old place point into this one. Gives the folder as those paths spell it, since links
/// may give it other names. Throws StorageError.
std::filesystem::path followDataFolder(Database& database, const std::filesystem::path& dataFolder);

/// Holds a little room on the disk, if there is any to spare.
void keepReserve(const std::filesystem::path& dataFolder);
/// Gives that up, since even to record a deletion takes room.
void releaseReserve(const std::filesystem::path& dataFolder);

}  // namespace framemill::jobs

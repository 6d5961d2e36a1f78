#pragma once

#include <filesystem>
#include <span>
#include <string_view>

#include "engine/jobs/store/database.h"

namespace framemill::jobs {

/// SQL scripts; the one at index N takes a store from version N to N + 1.
std::span<const std::string_view> storeMigrations();

/// Opens or creates the store of a data folder, and brings it up to date in one transaction. Throws Refusal
/// for a network file system and for a store from a newer release, which stays untouched; and StorageError.
Database openStore(const std::filesystem::path& dataFolder,
                   std::span<const std::string_view> migrations = storeMigrations());

}  // namespace framemill::jobs

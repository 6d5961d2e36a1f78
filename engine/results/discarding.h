#pragma once

#include <filesystem>

namespace framemill::results {

/// In a job's output folder: where exports go unless the user names another place.
constexpr const char* exportsFolder = "exports";

/// Removes an output folder that is inside the data folder. Exports are the user's own, and stay. Throws
/// StorageError.
void discardResults(const std::filesystem::path& output);

}  // namespace framemill::results

#pragma once

#include <filesystem>

namespace framemill::ui {

/// Saves what `framemill doctor` says, and why the latest jobs stopped, as a text that the user can read
/// before passing it on. Not for the window's thread. Throws Error.
void saveProblemReport(const std::filesystem::path& dataFolder, const std::filesystem::path& file);

}  // namespace framemill::ui

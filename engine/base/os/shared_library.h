#pragma once

#include <filesystem>

namespace framemill::inline base {

/// The folder of the loaded library that holds `function`; empty if none does.
std::filesystem::path libraryFolderOf(const void* function);

}  // namespace framemill::inline base

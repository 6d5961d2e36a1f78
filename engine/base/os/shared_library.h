#pragma once

#include <filesystem>

namespace framemill::inline base {

/// The folder of the loaded library that holds `function`; empty if none does.
std::filesystem::path libraryFolderOf(const void* function);

/// Makes the loaded library that holds `address`, and no other, call `replacement` where it calls another
/// library's function `name`. False if it calls none such, or cannot be changed.
bool redirectImport(const void* address, const char* name, void* replacement);

}  // namespace framemill::inline base

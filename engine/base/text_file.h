#pragma once

#include <filesystem>
#include <string>

namespace framemill::inline base {

/// A file that a person saved, as UTF-8 without a byte order mark. The file may also be UTF-16 with one, as
/// Notepad and PowerShell write it. Throws as readFile() does.
std::string readTextFile(const std::filesystem::path& path, size_t mostMebibytes = 16);

}  // namespace framemill::inline base

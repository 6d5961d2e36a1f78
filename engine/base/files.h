#pragma once

#include <filesystem>
#include <string>

namespace framemill {

/// The file's bytes. Throws InputError ("unreadable") with the path and the system's reason.
std::string readFile(const std::filesystem::path& path);

}  // namespace framemill

#pragma once

#include <filesystem>
#include <string>

namespace framemill {

/// The file's bytes. Throws InputError: "unreadable" with the path and the system's reason, or "too_large".
std::string readFile(const std::filesystem::path& path, size_t mostMebibytes = 1 << 20);

}  // namespace framemill

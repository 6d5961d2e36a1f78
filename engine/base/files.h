#pragma once

#include <filesystem>
#include <string>

namespace framemill::inline base {

/// A file, and what it is called in a batch or an archive.
struct NamedFile {
    /// A relative path that never climbs.
    std::string name;
    std::filesystem::path path;
};

/// The file's bytes. Throws InputError: Unreadable with the path and the system's reason, or TooLarge.
std::string readFile(const std::filesystem::path& path, size_t mostMebibytes = 1 << 20);

}  // namespace framemill::inline base

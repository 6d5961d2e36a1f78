#pragma once

#include <filesystem>
#include <optional>
#include <string>

namespace framemill::models {

/// Release 0.1.0 added a file of class names to the library in any encoding, and its jobs' rows hold those
/// bytes. Gives them for such a file, and nothing for one that is text or is not the library's.
std::optional<std::string> undecodedLibraryNames(const std::filesystem::path& file);

}  // namespace framemill::models

#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace framemill::inline base {

/// In lower-case hexadecimal, as `sha256sum` prints it.
std::string sha256(std::string_view bytes);

/// The same of a file, read piece by piece. Throws InputError (Unreadable).
std::string sha256OfFile(const std::filesystem::path& path);

}  // namespace framemill::inline base

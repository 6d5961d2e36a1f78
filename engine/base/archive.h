#pragma once

#include <filesystem>
#include <functional>
#include <span>

#include "engine/base/files.h"

namespace framemill::inline base {

/// Writes a .tar.gz that takes the place of `path` whole or not at all. Throws StorageError.
void writeArchive(const std::filesystem::path& path, std::span<const NamedFile> files);

using AddToArchive = std::function<void(const NamedFile&)>;
/// The same, with the files that `list` adds one by one.
void writeArchive(const std::filesystem::path& path, const std::function<void(const AddToArchive&)>& list);
/// The same as a ZIP file, for names in ASCII.
void writeZip(const std::filesystem::path& path, const std::function<void(const AddToArchive&)>& list);

}  // namespace framemill::inline base

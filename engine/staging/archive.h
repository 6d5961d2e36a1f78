#pragma once

#include <filesystem>
#include <span>

#include "engine/staging/batches.h"

namespace framemill {

/// Writes a .tar.gz that takes the place of `path` whole or not at all. Throws StorageError.
void writeArchive(const std::filesystem::path& path, std::span<const BatchFile> files);

}  // namespace framemill

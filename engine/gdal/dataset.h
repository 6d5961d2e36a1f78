#pragma once

#include <filesystem>
#include <string>

#include <gdal_priv.h>

namespace framemill::gdal {

/// For one thread at a time.
using Dataset = GDALDatasetUniquePtr;

/// A name that GDAL takes for a file on a disk, even if it begins like one of its virtual file systems.
std::string localName(const std::filesystem::path& file);

/// A TIFF, JPEG or PNG, for reading. Of the files beside it, GDAL sees only its `.aux.xml`. Throws
/// InputError.
Dataset openImage(const std::filesystem::path& file);

/// Throws InputError with the reason that GDAL gave this thread last.
[[noreturn]] void failToDecode(const std::filesystem::path& file);

}  // namespace framemill::gdal

#pragma once

// Damage that libtiff decodes into wrong pixels, and GDAL then calls a success.

#include <filesystem>

#include "engine/gdal/dataset.h"
#include "engine/media/raster.h"

namespace framemill::gdal {

/// For right after `block` was read. Throws InputError if a decoder warned of damage, or if a tile or strip
/// of Deflate has a hole of zeros.
void requireIntact(GDALDataset& dataset, const std::filesystem::path& file, const media::RasterLayout& layout,
                   int64_t block);

}  // namespace framemill::gdal

#pragma once

// Damage that libtiff decodes into wrong pixels, and GDAL then calls a success.

#include <filesystem>
#include <span>

#include "engine/gdal/dataset.h"
#include "engine/media/raster.h"

namespace framemill::gdal {

/// For right after a read. Throws InputError if a decoder warned of damage.
void requireNoDamageWarning(const std::filesystem::path& file);

/// Throws InputError if a tile or strip of Deflate fails its checksum. libtiff stops where a stream has
/// filled its piece, and so may never reach that. `planes` are the values of `bands` in `region`, as they
/// were read.
void requireRightChecksums(GDALDataset& dataset, const std::filesystem::path& file, Rect region,
                           const media::Bands& bands, std::span<const cv::Mat> planes);

}  // namespace framemill::gdal

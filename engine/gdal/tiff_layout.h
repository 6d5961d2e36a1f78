#pragma once

#include "engine/gdal/dataset.h"
#include "engine/media/raster.h"

namespace framemill::gdal {

/// Of `dataset`, which is `file` opened. Throws InputError.
media::RasterLayout layoutOf(GDALDataset& dataset, const std::filesystem::path& file);

/// Whether other pictures follow the first, which has this size.
bool hasMorePages(const std::filesystem::path& file, Size first);

}  // namespace framemill::gdal

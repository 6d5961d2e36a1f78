#pragma once

#include "engine/gdal/dataset.h"
#include "engine/media/raster.h"

namespace framemill::gdal {

/// Of `dataset`, which is `file` opened. Throws InputError.
media::RasterLayout layoutOf(GDALDataset& dataset, const std::filesystem::path& file);

}  // namespace framemill::gdal

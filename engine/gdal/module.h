#pragma once

// What stands behind the functions of the same names in engine/media.

#include "engine/media/gdal_module.h"

namespace framemill::gdal {

media::RasterLayout probeRaster(const std::filesystem::path& file);
std::unique_ptr<media::Raster> openRaster(const std::filesystem::path& file, const media::Bands& bands);
std::unique_ptr<media::Georeference> readGeoreference(const std::filesystem::path& file);
std::unique_ptr<media::FeatureWriter> createFeatureWriter(const std::filesystem::path& file,
                                                          media::MapFormat format,
                                                          const std::vector<media::FeatureField>& fields);

}  // namespace framemill::gdal

#pragma once

// GDAL and its thirty libraries would slow every start, so engine/gdal is a module that is loaded on first
// use. All others go through raster.h, georeference.h and feature_writer.h.

#include "engine/media/feature_writer.h"
#include "engine/media/georeference.h"
#include "engine/media/raster.h"

namespace framemill::media {

struct GdalModule {
    decltype(&media::probeRaster) probeRaster;
    decltype(&media::openRaster) openRaster;
    decltype(&media::readGeoreference) readGeoreference;
    decltype(&media::createFeatureWriter) createFeatureWriter;
};

/// Sets GDAL up. Call it once.
extern "C" const GdalModule* framemillStartGdal();

}  // namespace framemill::media

#include "engine/gdal/module.h"

#include <gdal_frmts.h>
#include <ogr_srs_api.h>
#include <ogrsf_frmts.h>

namespace framemill::gdal {

extern "C" const media::GdalModule* framemillStartGdal() {
    // No other driver exists for us, so no file can lead GDAL to others, as a VRT would.
    GDALRegister_GTiff();
    GDALRegister_JPEG();
    GDALRegister_PNG();
    RegisterOGRGeoJSON();
    RegisterOGRGeoPackage();
    OSRSetPROJEnableNetwork(FALSE);
    CPLSetErrorHandler(CPLQuietErrorHandler);
    // We keep what is decoded ourselves, and bring the threads.
    GDALSetCacheMax64(32 << 20);
    CPLSetConfigOption("GDAL_NUM_THREADS", "1");
    static constexpr media::GdalModule module{probeRaster, openRaster, readGeoreference, createFeatureWriter};
    return &module;
}

}  // namespace framemill::gdal

#include "engine/gdal/module.h"

#include <array>
#include <cstdlib>

#include <gdal_frmts.h>
#include <ogr_srs_api.h>
#include <ogrsf_frmts.h>
#include <proj.h>

#include "engine/base/files.h"
#include "engine/base/os/shared_library.h"

namespace framemill::gdal {
namespace {

/// PROJ looks for its database beside its library, but misses it if the library's path has a `..` in it, as
/// it has in our packages.
void showProjItsDatabase() {
    const std::filesystem::path folder =
        libraryFolderOf(reinterpret_cast<void*>(&proj_info)) / "../share/proj";
    if (std::getenv("PROJ_DATA") || std::getenv("PROJ_LIB") || !pathExists(folder / "proj.db")) return;
    const std::array<const char*, 3> paths{proj_context_get_user_writable_directory(nullptr, FALSE),
                                           folder.c_str(), nullptr};
    OSRSetPROJSearchPaths(paths.data());
}

}  // namespace

extern "C" const media::GdalModule* framemillStartGdal() {
    // No other driver exists for us, so no file can lead GDAL to others, as a VRT would.
    GDALRegister_GTiff();
    GDALRegister_JPEG();
    GDALRegister_PNG();
    RegisterOGRGeoJSON();
    RegisterOGRGeoPackage();
    showProjItsDatabase();
    OSRSetPROJEnableNetwork(FALSE);
    CPLSetErrorHandler(CPLQuietErrorHandler);
    // We keep what is decoded ourselves, and bring the threads.
    GDALSetCacheMax64(32 << 20);
    CPLSetConfigOption("GDAL_NUM_THREADS", "1");
    static constexpr media::GdalModule module{probeRaster, openRaster, readGeoreference, createFeatureWriter};
    return &module;
}

}  // namespace framemill::gdal

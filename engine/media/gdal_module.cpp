#include "engine/media/gdal_module.h"

#include <dlfcn.h>

#include "engine/base/errors.h"
#include "engine/base/os/shared_library.h"
#include "engine/media/map_sidecars.h"
#include "engine/media/media_file.h"

namespace framemill::media {
namespace {

/// The module is installed beside this library.
const GdalModule& gdalModule() {
    static const GdalModule* const loaded = [] {
        const auto path = libraryFolderOf(reinterpret_cast<void*>(&gdalModule)) / "libframemill_gdal.so";
        void* module = dlopen(path.c_str(), RTLD_LAZY);
        void* start = module ? dlsym(module, "framemillStartGdal") : nullptr;
        if (!start)
            throw Error(Cause::Internal, std::string("GDAL, which TIFFs and maps need, did not load: ") +
                                             dlerror() + ". Install Framemill again.");
        return reinterpret_cast<decltype(&framemillStartGdal)>(start)();
    }();
    return *loaded;
}

}  // namespace

RasterLayout probeRaster(const std::filesystem::path& file) {
    return gdalModule().probeRaster(file);
}

std::unique_ptr<Raster> openRaster(const std::filesystem::path& file, const Bands& bands) {
    return gdalModule().openRaster(file, bands);
}

std::unique_ptr<Georeference> readGeoreference(const std::filesystem::path& file) {
    const ImageContainer container = containerOf(MediaFile(file));
    const bool takesSidecars = container == ImageContainer::Jpeg || container == ImageContainer::Png;
    if (container != ImageContainer::Tiff && (!takesSidecars || mapSidecarsOf(file).empty())) return nullptr;
    return gdalModule().readGeoreference(file);
}

std::unique_ptr<FeatureWriter> createFeatureWriter(const std::filesystem::path& file, MapFormat format,
                                                   const std::vector<FeatureField>& fields) {
    return gdalModule().createFeatureWriter(file, format, fields);
}

}  // namespace framemill::media

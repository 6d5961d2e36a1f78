#include "engine/gdal/dataset.h"

#include <array>

#include "engine/media/map_sidecars.h"
#include "engine/media/media_file.h"

namespace framemill::gdal {

std::string localName(const std::filesystem::path& file) {
    const std::string name = std::filesystem::absolute(file);
    return name.starts_with("/vsi") ? "/." + name : name;
}

Dataset openImage(const std::filesystem::path& file) {
    constexpr std::array<const char*, 4> drivers{"GTiff", "JPEG", "PNG", nullptr};
    CPLStringList siblings;
    siblings.AddString(file.filename().c_str());
    for (const std::filesystem::path& sidecar : media::mapSidecarsOf(file))
        if (sidecar.extension() == ".xml") siblings.AddString(sidecar.filename().c_str());
    CPLErrorReset();
    Dataset dataset(GDALDataset::Open(localName(file).c_str(),
                                      GDAL_OF_RASTER | GDAL_OF_READONLY | GDAL_OF_INTERNAL, drivers.data(),
                                      nullptr, siblings.List()));
    if (!dataset || dataset->GetRasterCount() == 0) failToDecode(file);
    return dataset;
}

void failToDecode(const std::filesystem::path& file) {
    std::string reason = CPLGetLastErrorMsg();
    if (reason.ends_with('.')) reason.pop_back();
    throw media::undecodable(file, reason.empty() ? "it is damaged" : reason);
}

}  // namespace framemill::gdal

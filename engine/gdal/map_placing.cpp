#include <algorithm>
#include <array>
#include <cmath>
#include <sstream>

#include <geodesic.h>
#include <ogr_spatialref.h>

#include "engine/base/text.h"
#include "engine/base/text_file.h"
#include "engine/gdal/dataset.h"
#include "engine/gdal/module.h"
#include "engine/media/map_sidecars.h"
#include "engine/media/media_file.h"
#include "engine/media/upright.h"

namespace framemill::gdal {
namespace {

using Transformation = std::unique_ptr<OGRCoordinateTransformation>;
/// From the stored picture to its map: x' = a[0] + a[1] x + a[2] y, and y' = a[3] + a[4] x + a[5] y.
using Affine = std::array<double, 6>;

class MapPlacing : public media::Georeference {
public:
    MapPlacing(const media::ImageHeader& header, const Affine& affine, Transformation toDegrees)
        : m_size(media::upright(header.size, header.orientation)),
          m_orientation(header.orientation),
          m_affine(affine),
          m_toDegrees(std::move(toDegrees)) {}

    Size size() const override { return m_size; }

    std::optional<PointF> toLongitudeAndLatitude(PointF point) const override {
        if (m_orientation.mirrorX) point.x = m_size.width - point.x;
        if (m_orientation.mirrorY) point.y = m_size.height - point.y;
        if (m_orientation.transpose) std::swap(point.x, point.y);
        PointF place{m_affine[0] + m_affine[1] * point.x + m_affine[2] * point.y,
                     m_affine[3] + m_affine[4] * point.x + m_affine[5] * point.y};
        // A map in degrees may count on past 180.
        if (m_toDegrees->Transform(1, &place.x, &place.y) == 0 || !(std::abs(place.x) <= 540) ||
            !(std::abs(place.y) <= 90))
            return std::nullopt;
        return PointF{std::remainder(place.x, 360), place.y};
    }

    std::optional<double> squareMetres(std::span<const PointF> polygon) const override {
        geod_geodesic earth{};
        geod_init(&earth, SRS_WGS84_SEMIMAJOR, 1 / SRS_WGS84_INVFLATTENING);
        geod_polygon outline{};
        geod_polygon_init(&outline, 0);
        for (const PointF corner : polygon) {
            const std::optional<PointF> place = toLongitudeAndLatitude(corner);
            if (!place) return std::nullopt;
            geod_polygon_addpoint(&earth, &outline, place->y, place->x);
        }
        double area = 0;
        geod_polygon_compute(&earth, &outline, 0, 1, &area, nullptr);
        return std::abs(area);
    }

private:
    Size m_size;
    Orientation m_orientation;
    Affine m_affine;
    Transformation m_toDegrees;
};

/// The dataset's own, else that of a `.prj`, which GDAL does not read for these formats. It may be empty.
OGRSpatialReference systemOf(const GDALDataset& dataset, const std::filesystem::path& file) {
    if (const OGRSpatialReference* own = dataset.GetSpatialRef()) return *own;
    OGRSpatialReference system;
    system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    for (const std::filesystem::path& sidecar : media::mapSidecarsOf(file))
        if (toLowerAscii(sidecar.extension().string()) == ".prj")
            system.importFromWkt(readTextFile(sidecar).c_str());
    return system;
}

[[noreturn]] void failToPlace(const std::filesystem::path& file, const std::string& reason) {
    throw InputError(Cause::UnknownMap, file.string() + " cannot be placed on a map: " + reason);
}

/// GDAL would take what it cannot read for 0, such as the first number after a byte order mark.
Affine readWorldFile(const std::filesystem::path& worldFile, const std::filesystem::path& image) {
    std::istringstream words(readTextFile(worldFile));
    std::array<double, 6> numbers{};
    for (double& number : numbers) {
        std::string word;
        words >> word;
        std::ranges::replace(word, ',', '.');
        number = parseNumber(word.substr(word.starts_with('+') ? 1 : 0)).value_or(NAN);
    }
    const auto [xByColumn, yByColumn, xByRow, yByRow, x, y] = numbers;
    // Its x and y are those of the first pixel's middle.
    const Affine affine{x - (xByColumn + xByRow) / 2, xByColumn, xByRow,
                        y - (yByColumn + yByRow) / 2, yByColumn, yByRow};
    if (!std::isfinite(affine[0] + affine[3]) || xByColumn * yByRow == xByRow * yByColumn)
        failToPlace(image, worldFile.filename().string() +
                               " is no world file. That has six lines with a plain number each, such as "
                               "499990.25, and gives a pixel a size.");
    return affine;
}

/// The dataset's own, else that of a world file.
std::optional<Affine> affineOf(GDALDataset& dataset, const std::filesystem::path& file) {
    if (Affine own{}; GDALGetGeoTransform(GDALDataset::ToHandle(&dataset), own.data()) == CE_None) return own;
    for (const std::filesystem::path& sidecar : media::mapSidecarsOf(file))
        if (const std::string ending = toLowerAscii(sidecar.extension().string());
            ending != ".prj" && ending != ".xml")
            return readWorldFile(sidecar, file);
    return std::nullopt;
}

}  // namespace

std::unique_ptr<media::Georeference> readGeoreference(const std::filesystem::path& file) {
    const Dataset dataset = openImage(file);
    const std::optional<Affine> affine = affineOf(*dataset, file);
    if (!affine) {
        if (dataset->GetGCPCount() == 0) return nullptr;
        failToPlace(file,
                    "it has only control points. Apply them with `gdalwarp`, and run the job on the result.");
    }
    const OGRSpatialReference system = systemOf(*dataset, file);
    OGRSpatialReference degrees;
    degrees.SetWellKnownGeogCS("CRS84");
    degrees.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    Transformation toDegrees;
    if (system.IsProjected() != 0 || system.IsGeographic() != 0)
        toDegrees.reset(OGRCreateCoordinateTransformation(&system, &degrees));
    if (!toDegrees)
        failToPlace(
            file,
            "its coordinate system is missing, or not tied to the earth. Put a .prj file beside it, or "
            "give it one with `gdal_translate -a_srs`.");
    const media::MediaFile image(file);
    return std::make_unique<MapPlacing>(media::readImageHeader(image, media::containerOf(image)), *affine,
                                        std::move(toDegrees));
}

}  // namespace framemill::gdal

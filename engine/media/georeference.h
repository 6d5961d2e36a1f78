#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "engine/vision/geometry.h"
#include "kernels/orientation.h"

namespace framemill::media {

/// How a GeoTIFF's pixels lie on a map.
struct Georeference {
    /// The map's coordinate system, by its EPSG code; 0 if the file defines one of its own.
    int epsg = 0;
    /// Upright.
    Size size;
    Orientation orientation;
    /// From the stored picture: x' = a[0] + a[1] x + a[2] y, and y' = a[3] + a[4] x + a[5] y.
    std::array<double, 6> affine{};

    /// Easting and northing, or longitude and latitude, of a point whose (0, 0) is the upright picture's top
    /// left corner.
    PointF toMap(PointF point) const;
};

/// Nothing for any other image, and for a GeoTIFF that has only control points. Throws InputError.
std::optional<Georeference> readGeoreference(const std::filesystem::path& path);

}  // namespace framemill::media

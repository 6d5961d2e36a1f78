#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "engine/vision/geometry.h"

namespace framemill::media {

/// Where a picture's pixels lie on the earth. Points are in the upright picture, whose top left corner is
/// (0, 0). Nothing is given for what is not on the map. For one thread at a time.
class Georeference {
public:
    virtual ~Georeference() = default;

    /// Upright.
    virtual Size size() const = 0;
    /// Degrees in WGS 84, with x from -180 to 180.
    virtual std::optional<PointF> toLongitudeAndLatitude(PointF point) const = 0;
    /// The area on the WGS 84 ellipsoid, whichever way the corners run.
    virtual std::optional<double> squareMetres(std::span<const PointF> polygon) const = 0;
};

/// From a GeoTIFF's own keys, or from the sidecars of a TIFF, JPEG or PNG. Null for an image that claims no
/// place. Throws InputError, whose cause is UnknownMap if the claim is not enough to place it.
std::unique_ptr<Georeference> readGeoreference(const std::filesystem::path& file);

}  // namespace framemill::media

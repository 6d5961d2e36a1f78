#pragma once

#include <memory>
#include <optional>

#include "engine/vision/geometry.h"

namespace framemill::results {

/// Longitude and latitude in WGS 84.
constexpr int wgs84 = 4326;

/// Turns a map's coordinates into longitude and latitude, with PROJ, which is loaded at the first use and
/// never goes to the network. For one thread at a time.
class Projection {
public:
    /// Whether PROJ is installed.
    static bool isAvailable();

    /// Throws InputError if PROJ does not know the code.
    explicit Projection(int epsg);

    /// Nothing for a point that is not on the map.
    std::optional<PointF> toLongitudeAndLatitude(PointF point) const;

private:
    using Operation = std::unique_ptr<void, void* (*)(void*)>;

    std::unique_ptr<void, void (*)(void*)> m_context;
    Operation m_operation;
};

}  // namespace framemill::results

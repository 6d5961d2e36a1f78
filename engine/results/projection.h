#pragma once

#include <memory>
#include <optional>

#include "engine/vision/geometry.h"

struct pj_ctx;
struct PJconsts;

namespace framemill::results {

/// Turns a map's coordinates into longitude and latitude in WGS 84, with PROJ, which never goes to the
/// network. For one thread at a time.
class Projection {
public:
    /// Throws InputError if PROJ does not know the code.
    explicit Projection(int epsg);

    /// Nothing for a point that is not on the map.
    std::optional<PointF> toLongitudeAndLatitude(PointF point) const;

private:
    using Operation = std::unique_ptr<PJconsts, PJconsts* (*)(PJconsts*)>;

    std::unique_ptr<pj_ctx, pj_ctx* (*)(pj_ctx*)> m_context;
    Operation m_operation;
};

}  // namespace framemill::results

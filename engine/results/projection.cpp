#include "engine/results/projection.h"

#include <cmath>
#include <string>

#include <proj.h>

#include "engine/base/errors.h"

namespace framemill::results {

Projection::Projection(int epsg)
    : m_context(proj_context_create(), proj_context_destroy), m_operation(nullptr, proj_destroy) {
    proj_log_level(m_context.get(), PJ_LOG_NONE);
    proj_context_set_enable_network(m_context.get(), 0);
    const std::string name = "EPSG:" + std::to_string(epsg);
    const Operation operation(proj_create_crs_to_crs(m_context.get(), name.c_str(), "EPSG:4326", nullptr),
                              proj_destroy);
    if (operation) m_operation.reset(proj_normalize_for_visualization(m_context.get(), operation.get()));
    if (!m_operation)
        throw InputError(Cause::UnknownMap, "PROJ does not know the coordinate system " + name +
                                                ". Check that its file proj.db is installed.");
}

std::optional<PointF> Projection::toLongitudeAndLatitude(PointF point) const {
    const PJ_XY place = proj_trans(m_operation.get(), PJ_FWD, proj_coord(point.x, point.y, 0, HUGE_VAL)).xy;
    return std::isfinite(place.x) && std::isfinite(place.y) ? std::optional(PointF{place.x, place.y})
                                                            : std::nullopt;
}

}  // namespace framemill::results

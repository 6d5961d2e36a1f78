#pragma once

#include <string_view>

#include "engine/vision/provenance.h"

namespace framemill::blocks {

/// Begins the id of the views that our slicer adds to the slices, by which our stitch and the planner know
/// them.
constexpr std::string_view overviewIdPrefix = "overview.";

inline bool isOverview(const Provenance& view) {
    return view.parent.id.starts_with(overviewIdPrefix);
}

}  // namespace framemill::blocks

#pragma once

#include "engine/results/summary/filter.h"

namespace framemill::results::objects {

/// Whether a chart over time would be a fair picture of what the filter keeps. It is not if most objects have
/// no time, or if all times are those of one file without tracks, whose objects all stand at one moment.
bool suitsChartOverTime(const ObjectSet& set, const Filter& filter);

}  // namespace framemill::results::objects

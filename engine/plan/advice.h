#pragma once

#include "engine/plan/estimate.h"

namespace framemill::plan {

/// Twice the forecast, rounded up to a minute.
double suggestTimeout(double forecastSeconds);

/// What could go wrong or go faster in the estimated job, the former first. Each effect is a forecast of the
/// changed job. Throws Stopped.
std::vector<Advice> advise(const Planner& planner, Estimate& estimate, const std::stop_token& stop);

}  // namespace framemill::plan

#pragma once

#include <stop_token>
#include <vector>

#include "engine/workflow/workflow.h"

namespace framemill::plan {

/// The steps that compile, and yet would fail for want of their input: a number where detections belong, or
/// objects that no tracker has seen. It takes a blank frame through the Workflow, without models or network.
/// Throws Stopped.
std::vector<Problem> findUnfedSteps(const Workflow& workflow, const std::stop_token& stop);

}  // namespace framemill::plan

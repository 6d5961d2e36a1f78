#pragma once

#include <functional>

#include "engine/jobs/job_outline.h"

namespace framemill::plan {

using jobs::outlineOf;

/// The job with its Workflow or its parameters changed. A definition that changes comes back without
/// Roboflow's wrapper; a job whose outline is empty stays as it is.
jobs::JobSettings edited(jobs::JobSettings settings, const std::function<void(Outline&)>& change);

}  // namespace framemill::plan

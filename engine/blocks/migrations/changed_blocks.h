#pragma once

#include <string>

#include "engine/workflow/workflow.h"

namespace framemill::blocks {

/// The name of a step that gives other results than in release 0.1.0; empty if there is none. A step that
/// only draws counts where the job saves pictures, or where another step looks at what it drew.
std::string stepChangedSinceFirstRelease(const Workflow& workflow, bool savesPictures);

}  // namespace framemill::blocks

#pragma once

#include <functional>
#include <string>

#include "engine/workflow/json.h"
#include "engine/workflow/work_item.h"

namespace framemill::inline workflow {

/// Writes the value of one of the Workflow's outputs for an item that did not fail, nested by level.
/// `saveImage` is called for each image in it, in order; see JsonStyle. Images are drawn only then, so this
/// may throw what a step throws.
void writeOutput(JsonWriter& json, const Workflow& workflow, const Workflow::Output& output,
                 const WorkItem& item, const std::function<std::string(const Image&)>& saveImage = {});

}  // namespace framemill::inline workflow

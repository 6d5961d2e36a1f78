#pragma once

#include "engine/jobs/pipeline/resource_plan.h"

namespace framemill::jobs {

/// Readies this process for runPipeline(): loads the models, halving `plan` until they fit. Throws as
/// ModelStore::load() does.
void startUp(PreparedJob& job, ResourcePlan& plan);

}  // namespace framemill::jobs

#pragma once

#include <vector>

#include "engine/jobs/secrets.h"
#include "engine/workflow/work_item.h"

namespace framemill::jobs {

/// Masks the values of `secretColumns` as Roboflow does, in an item whose steps have all run. They and the
/// job's keys are also masked wherever a step has repeated them in an output, and all of the job's secret
/// texts in the failure and the notes.
void maskSecrets(WorkItem& item, const Workflow& workflow, const std::vector<int>& secretColumns,
                 const Secrets& secrets);

}  // namespace framemill::jobs

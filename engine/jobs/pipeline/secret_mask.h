#pragma once

#include <vector>

#include "engine/workflow/work_item.h"

namespace framemill::jobs {

/// Masks the values of `secretColumns` as Roboflow does, in an item whose steps have all run. A secret of
/// 8 bytes or more is also masked wherever a step has repeated it: in outputs, the failure and the notes.
void maskSecrets(WorkItem& item, const Workflow& workflow, const std::vector<int>& secretColumns);

}  // namespace framemill::jobs

#pragma once

// Which of our blocks stand in for those of Roboflow that miscount, and what sets them apart.

#include <string>
#include <vector>

#include "engine/workflow/editing/workflow_draft.h"

namespace framemill::blocks {

struct Swap {
    /// Those that now have our blocks, under their old names. Empty if nothing has changed.
    std::vector<std::string> steps;
    /// The settings that went, as "step.field".
    std::vector<std::string> droppedFields;
};

// Each takes a valid definition. Whether it is still valid afterwards is for the compiler to say.

/// Only where the slices go to models alone, and what those find to stitches alone: nothing else expects the
/// overview among the slices.
Swap swapSlicing(WorkflowDraft& draft);
/// The trackers and the line counters.
Swap swapTracking(WorkflowDraft& draft);

/// In frames a second, for ordinary traffic.
struct TrackingRates {
    /// Below this, expect wrong counts.
    double least = 0;
    /// The lowest at which it is known to count right.
    double proven = 0;
};

TrackingRates trackingRatesOf(const BlockType& tracker);
/// Whether it gives each object the class that leads so far, so that an object's last row has its final one.
bool settlesClasses(const BlockType& block);

}  // namespace framemill::blocks

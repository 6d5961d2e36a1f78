#pragma once

// What Roboflow's line counter and ours have in common.

#include "engine/workflow/block.h"
#include "engine/workflow/drawn_shape.h"

namespace framemill::blocks {

struct LineCounts {
    int64_t countIn = 0;
    int64_t countOut = 0;
    Detections wentIn;
    Detections wentOut;

    void declareCounts(Fields& f);
    void declareCrossings(Fields& f);
};

using DrawnLine = DrawnShape<std::vector<PointF>>;

void declareCountedObjects(Fields& f, Detections& detections);
void declareCountingLine(Fields& f, DrawnLine& line);
/// Throws FieldError.
void checkCountingLine(const std::vector<PointF>& ends);

}  // namespace framemill::blocks

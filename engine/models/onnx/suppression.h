#pragma once

#include <optional>

namespace framemill::onnx {

struct Graph;

/// The choice of objects that an Ultralytics export with `nms=True` makes inside its graph.
struct Suppression {
    /// Scores above it take part.
    float confidence = 0;
    float iouThreshold = 0;
    bool isClassAgnostic = false;
    int limit = 0;
    /// Oriented boxes only: so many of the best take part, and one that is hidden still hides others.
    int contenders = 0;
};

/// Removes that choice, whose shapes depend on the picture, and says what it was. The first output is then
/// the head before it: [batch, box + classes + the task's own values, anchors], where a box is its corners,
/// or its centre and size if it is oriented. Leaves any other graph alone.
std::optional<Suppression> cutOffSuppression(Graph& graph);

}  // namespace framemill::onnx

#include "engine/compiler/compile.h"

#include "engine/compiler/graph_passes.h"
#include "engine/compiler/lowering.h"
#include "engine/compiler/plan_passes.h"

namespace framemill::network {

Plan compile(onnx::Graph graph, int width, int height) {
    const std::optional<onnx::Suppression> suppression = onnx::cutOffSuppression(graph);
    fusePatterns(graph);
    Plan plan = Lowering(graph, width, height).run();
    plan.suppression = suppression;
    removeDeadOperations(plan);
    fuseIntoProducers(plan);
    removeCopies(plan);
    fuseAttention(plan);
    widenPixels(plan);
    roundUpChannels(plan);
    for (Operation& operation : plan.operations) mergeAxes(operation);
    placeBuffers(plan);
    return plan;
}

}  // namespace framemill::network

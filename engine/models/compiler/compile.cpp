#include "engine/models/compiler/compile.h"

#include "engine/models/compiler/graph_passes.h"
#include "engine/models/compiler/lowering.h"
#include "engine/models/compiler/plan_passes.h"

namespace framemill::network {

Plan compile(onnx::Graph graph, const models::NetworkSpec& spec, const CompileLimits& limits) {
    if (spec.part) onnx::keepOnly(graph, *spec.part);
    const std::string firstOutput = graph.signature.outputs.at(0).name;
    const std::optional<onnx::Suppression> suppression =
        spec.mayLeaveSuppression ? onnx::cutOffSuppression(graph) : std::nullopt;
    normalizeGraph(graph);
    fusePatterns(graph);
    Plan plan = Lowering(graph, spec, limits).run();
    plan.suppression = suppression;
    plan.outputs.front().name = firstOutput;  // also if the head stands in for it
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

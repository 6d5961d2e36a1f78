#include "engine/models/compiler/compile.h"

#include <algorithm>

#include "engine/models/compiler/graph_passes.h"
#include "engine/models/compiler/lowering.h"
#include "engine/models/compiler/plan_passes.h"

namespace framemill::network {
namespace {

/// As constants are. The rules can then multiply any two of a graph's integers.
void saturateAttributes(onnx::Graph& graph) {
    const auto saturate = [](int64_t& number) { number = std::clamp<int64_t>(number, INT32_MIN, INT32_MAX); };
    for (onnx::Node& node : graph.nodes) {
        for (auto& [name, attribute] : node.attributes) {
            if (auto* number = std::get_if<int64_t>(&attribute)) saturate(*number);
            if (auto* list = std::get_if<Shape>(&attribute)) std::ranges::for_each(*list, saturate);
        }
    }
}

}  // namespace

Plan compile(onnx::Graph graph, const models::NetworkSpec& spec, const CompileLimits& limits) {
    saturateAttributes(graph);
    const std::string firstOutput = graph.signature.outputs.at(0).name;
    const std::optional<onnx::Suppression> suppression =
        spec.mayLeaveSuppression ? onnx::cutOffSuppression(graph) : std::nullopt;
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

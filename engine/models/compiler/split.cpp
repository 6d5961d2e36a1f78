#include "engine/models/compiler/split.h"

#include <algorithm>
#include <ranges>

#include "engine/models/compiler/graph_passes.h"
#include "engine/models/compiler/lowering.h"

namespace framemill::network {
namespace {

/// Each value's type in the file, which is right at least for those that the GPU holds as floats.
std::map<std::string, onnx::ElementType> elementTypesOf(const onnx::Graph& graph) {
    std::map<std::string, onnx::ElementType> types;
    for (const onnx::Port& input : graph.signature.inputs) types[input.name] = input.type;
    for (const auto& [name, tensor] : graph.constants) types[name] = tensor.type;
    for (const onnx::Node& node : graph.nodes) {
        const size_t model = node.type == "Where" || node.type.ends_with("DequantizeLinear") ? 1 : 0;
        onnx::ElementType type = model < node.inputs.size() ? types[node.inputs[model]] : onnx::ElementType();
        if (node.type == "Cast") type = onnx::ElementType(node.attribute<int64_t>("to", 0));
        if (node.type.ends_with("QuantizeLinear") || node.type.ends_with("QLinearConcat"))
            type = onnx::ElementType::UInt8;
        for (const std::string& output : node.outputs) types[output] = type;
    }
    return types;
}

int64_t productsIn(const onnx::Graph& graph) {
    return std::ranges::count_if(graph.nodes, [](const onnx::Node& node) {
        return node.type.ends_with("Conv") || node.type.ends_with("MatMul") || node.type.ends_with("Gemm");
    });
}

Reach reachOf(onnx::Graph graph, const models::NetworkSpec& spec) {
    normalizeGraph(graph);
    return Lowering(graph, spec, {}).reach();
}

/// Goes back from the outputs until it meets what the GPU can give.
onnx::Part partAfter(const Reach& reach, const onnx::Graph& graph) {
    using enum onnx::ElementType;
    const std::map<std::string, onnx::ElementType> types = elementTypesOf(graph);
    const auto isGiven = [&](const std::string& name) {
        return reach.floats.contains(name) && (types.at(name) == Float32 || types.at(name) == Float16);
    };
    onnx::Part part{.outputs = graph.signature.outputs};
    std::set<std::string> wanted;
    for (const onnx::Port& output : part.outputs) wanted.insert(output.name);
    const auto isWanted = [&](const std::string& name) { return !name.empty() && wanted.contains(name); };
    for (const onnx::Node& node : std::views::reverse(graph.nodes)) {
        if (std::ranges::none_of(node.outputs, isWanted)) continue;
        if (const auto shape = reach.shapes.find(node.outputs.front()); shape != reach.shapes.end()) {
            part.shapes.insert(*shape);
        } else if (std::ranges::all_of(node.outputs, isGiven)) {
            for (const std::string& name : node.outputs)
                if (isWanted(name)) part.inputs.push_back({name, types.at(name), reach.floats.at(name)});
        } else {
            wanted.insert(node.inputs.begin(), node.inputs.end());
            wanted.insert(node.captures.begin(), node.captures.end());
        }
    }
    std::ranges::copy_if(graph.signature.inputs, std::back_inserter(part.inputs), isWanted,
                         &onnx::Port::name);
    return part;
}

}  // namespace

std::optional<Split> splitForGpu(const models::NetworkSpec& spec) {
    onnx::Graph graph = onnx::readGraph(spec.file);
    // Within dynamic quantisation, the GPU's values have other scales than the file's.
    if (spec.fileBatch() > 1 || graph.signature.operators.contains("DynamicQuantizeLinear"))
        return std::nullopt;
    if (spec.part) onnx::keepOnly(graph, *spec.part);
    std::erase_if(graph.signature.outputs, [&](const onnx::Port& output) {
        return std::ranges::count(spec.outputs, output.name) == 0;
    });
    const onnx::Part after = partAfter(reachOf(graph, spec), graph);

    onnx::Part before{.inputs = graph.signature.inputs};
    Split split{{.id = spec.id, .file = spec.file, .inputs = spec.inputs, .lacksBatchAxis = true},
                {.id = spec.id,
                 .file = spec.file,
                 .outputs = spec.outputs,
                 .lacksBatchAxis = spec.lacksBatchAxis,
                 .part = after}};
    for (const onnx::Port& port : after.inputs) {
        const auto own = std::ranges::find(spec.inputs, port.name, &models::InputSpec::name);
        if (own == spec.inputs.end()) {
            before.outputs.push_back({port.name, port.type, {}});
            split.front.outputs.push_back(port.name);
            split.back.inputs.push_back({.name = port.name, .shape = port.shape, .type = port.type});
        } else if (own->constant.empty()) {
            return std::nullopt;
        } else {
            split.back.inputs.push_back(*own);
        }
    }
    const int64_t products = productsIn(graph);
    onnx::keepOnly(graph, before);
    if (productsIn(graph) == 0 || 4 * productsIn(graph) < products) return std::nullopt;
    split.front.part = std::move(before);
    return split;
}

}  // namespace framemill::network

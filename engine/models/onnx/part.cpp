#include "engine/models/onnx/part.h"

#include <algorithm>
#include <set>

#include "engine/models/onnx/graph.h"
#include "engine/models/onnx/model_file.h"

namespace framemill::onnx {
namespace {

/// The values that the part has to make, or to hold as constants.
std::set<std::string> valuesWithin(const Part& part, const std::vector<Node>& nodes) {
    std::map<std::string, const Node*> producers;
    for (const Node& node : nodes)
        for (const std::string& output : node.outputs) producers[output] = &node;
    std::set<std::string> given{""}, within;
    for (const Port& input : part.inputs) given.insert(input.name);
    for (const auto& [name, extents] : part.shapes) given.insert(name);

    std::vector<std::string> wanted;
    wanted.reserve(part.outputs.size());
    for (const Port& output : part.outputs) wanted.push_back(output.name);
    while (!wanted.empty()) {
        const std::string name = std::move(wanted.back());
        wanted.pop_back();
        if (given.contains(name) || !within.insert(name).second || !producers.contains(name)) continue;
        std::ranges::copy(producers[name]->inputs, std::back_inserter(wanted));
        std::ranges::copy(producers[name]->captures, std::back_inserter(wanted));
    }
    return within;
}

bool isAnyAmong(const auto& names, const std::set<std::string>& values) {
    return std::any_of(names.begin(), names.end(),
                       [&](const std::string& name) { return values.contains(name); });
}

Tensor listOfExtents(const std::vector<int64_t>& extents) {
    return {ElementType::Int64,
            {std::ssize(extents)},
            {reinterpret_cast<const char*>(extents.data()), extents.size() * sizeof(int64_t)}};
}

void writePort(const Port& port, wire::ValueInfo& stored) {
    stored.set_name(port.name);
    wire::TensorType& type = *stored.mutable_type()->mutable_tensor_type();
    type.set_elem_type(int(port.type));
    for (const int64_t extent : port.shape) {
        wire::Dimension& dimension = *type.mutable_shape()->add_dim();
        if (extent > 0) dimension.set_dim_value(extent);
    }
}

}  // namespace

void keepOnly(Graph& graph, const Part& part) {
    const std::set<std::string> within = valuesWithin(part, graph.nodes);
    std::erase_if(graph.nodes, [&](const Node& node) { return !isAnyAmong(node.outputs, within); });
    for (const auto& [name, extents] : part.shapes) graph.constants[name] = listOfExtents(extents);
    graph.signature.inputs = part.inputs;
    graph.signature.outputs = part.outputs;
}

std::string serializedPart(const std::filesystem::path& file, const Part& part) {
    const ModelFile source(file);
    const wire::Graph& whole = source.model().graph();
    std::vector<Node> links;
    for (const wire::Node& node : whole.node())
        links.push_back({.inputs = {node.input().begin(), node.input().end()},
                         .outputs = {node.output().begin(), node.output().end()},
                         .captures = capturesOf(node)});
    const std::set<std::string> within = valuesWithin(part, links);

    wire::Model model;
    // Before version 4, weights had to be listed as inputs.
    model.set_ir_version(std::max<int64_t>(source.model().ir_version(), 4));
    *model.mutable_opset_import() = source.model().opset_import();
    *model.mutable_functions() = source.model().functions();
    wire::Graph& graph = *model.mutable_graph();
    graph.set_name("part");
    for (const wire::Node& node : whole.node())
        if (isAnyAmong(node.output(), within)) *graph.add_node() = node;
    for (const wire::Tensor& weights : whole.initializer())
        if (within.contains(weights.name())) *graph.add_initializer() = weights;
    *graph.mutable_sparse_initializer() = whole.sparse_initializer();
    for (const auto& [name, extents] : part.shapes) {
        wire::Tensor& constant = *graph.add_initializer();
        constant.set_name(name);
        constant.set_data_type(int(ElementType::Int64));
        constant.add_dims(std::ssize(extents));
        constant.set_raw_data(listOfExtents(extents).bytes);
    }
    for (const Port& input : part.inputs) writePort(input, *graph.add_input());
    for (const Port& output : part.outputs) writePort(output, *graph.add_output());
    return model.SerializeAsString();
}

}  // namespace framemill::onnx

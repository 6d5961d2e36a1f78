#include <cstring>
#include <optional>
#include <ranges>

#include "engine/models/onnx/graph.h"
#include "engine/models/onnx/model_file.h"
#include "engine/models/onnx/tensor_reader.h"

namespace framemill::onnx {
namespace {

namespace fs = std::filesystem;

bool isStandard(std::string_view domain) {
    return domain.empty() || domain == "ai.onnx";
}

Port readPort(const wire::ValueInfo& stored) {
    const wire::TensorType& type = stored.type().tensor_type();
    Port port{.name = stored.name(), .type = toElementType(type.elem_type()), .shape = {}};
    for (const wire::Dimension& dimension : type.shape().dim())
        port.shape.push_back(dimension.dim_value() > 0 ? dimension.dim_value() : -1);
    return port;
}

Attribute readAttribute(const wire::Attribute& stored, const fs::path& path, Weights weights) {
    if (stored.has_t()) return readTensor(stored.t(), path, weights);
    enum StoredType : uint8_t { Float = 1, Integer = 2, String = 3, Floats = 6, Integers = 7 };
    switch (stored.type()) {
    case Float: return stored.f();
    case Integer: return stored.i();
    case String: return stored.s();
    case Floats: return std::vector<float>(stored.floats().begin(), stored.floats().end());
    case Integers: return std::vector<int64_t>(stored.ints().begin(), stored.ints().end());
    default: return {};
    }
}

Node readNode(const wire::Node& stored, const fs::path& path, Weights weights) {
    Node node{.name = stored.name(),
              .type = (isStandard(stored.domain()) ? "" : stored.domain() + ".") + stored.op_type(),
              .inputs = {stored.input().begin(), stored.input().end()},
              .outputs = {stored.output().begin(), stored.output().end()},
              .attributes = {},
              .captures = capturesOf(stored)};
    if (node.name.empty() && !node.outputs.empty()) node.name = node.outputs.front();
    for (const wire::Attribute& attribute : stored.attribute())
        node.attributes[attribute.name()] = readAttribute(attribute, path, weights);
    return node;
}

template <class T>
Tensor tensorOf(const std::vector<T>& values, std::vector<int64_t> shape) {
    const ElementType type = std::is_same_v<T, float> ? ElementType::Float32 : ElementType::Int64;
    return {
        type, std::move(shape), {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)}};
}

/// Takes the value out of a Constant node, in whichever of its forms.
std::optional<Tensor> takeConstant(Node& node) {
    if (node.type != "Constant" || node.attributes.size() != 1 || node.outputs.size() != 1)
        return std::nullopt;
    Attribute& value = node.attributes.begin()->second;
    if (auto* tensor = std::get_if<Tensor>(&value)) return std::move(*tensor);
    if (const auto* number = std::get_if<float>(&value)) return tensorOf<float>({*number}, {});
    if (const auto* number = std::get_if<int64_t>(&value)) return tensorOf<int64_t>({*number}, {});
    if (const auto* list = std::get_if<std::vector<float>>(&value))
        return tensorOf(*list, {std::ssize(*list)});
    if (const auto* list = std::get_if<std::vector<int64_t>>(&value))
        return tensorOf(*list, {std::ssize(*list)});
    return std::nullopt;
}

/// Each value before its use, as the format demands but converters to FP16 do not heed. A node waits only if
/// it must; those on a cycle come last.
std::vector<Node> inRunningOrder(std::vector<Node> nodes) {
    std::map<std::string, size_t> producers;
    for (size_t index = 0; index < nodes.size(); ++index)
        for (const std::string& output : nodes[index].outputs)
            if (!output.empty()) producers[output] = index;
    std::vector<std::vector<size_t>> users(nodes.size());
    std::vector<int> awaited(nodes.size());
    std::set<std::pair<bool, size_t>> queue;  // whether it still waits, and which
    for (size_t index = 0; index < nodes.size(); ++index) {
        for (const std::string& input : nodes[index].inputs) {
            if (!producers.contains(input)) continue;
            users[producers[input]].push_back(index);
            ++awaited[index];
        }
        queue.emplace(awaited[index] > 0, index);
    }
    std::vector<Node> ordered;
    while (!queue.empty()) {
        const size_t next = queue.extract(queue.begin()).value().second;
        ordered.push_back(std::move(nodes[next]));
        for (const size_t user : users[next])
            if (--awaited[user] == 0 && queue.erase({true, user}) > 0) queue.emplace(false, user);
    }
    return ordered;
}

FinalActivation finalActivation(const std::vector<Node>& nodes, std::string value) {
    for (const Node& node : std::views::reverse(nodes)) {
        if (node.outputs.empty() || node.outputs.front() != value) continue;
        if (node.type == "Softmax") return FinalActivation::Softmax;
        if (node.type == "Sigmoid") return FinalActivation::Sigmoid;
        const bool keepsValues = node.type == "Identity" || node.type == "Cast" || node.type == "Reshape" ||
                                 node.type == "Flatten" || node.type == "Squeeze" || node.type == "Unsqueeze";
        if (!keepsValues || node.inputs.empty()) break;
        value = node.inputs.front();
    }
    return FinalActivation::None;
}

std::string producerOf(const std::vector<Node>& nodes, std::string value) {
    for (const Node& node : std::views::reverse(nodes)) {
        if (node.outputs.empty() || node.outputs.front() != value) continue;
        const bool converts = node.type == "Identity" || node.type == "Cast" ||
                              node.type == "QuantizeLinear" || node.type == "DequantizeLinear";
        if (!converts || node.inputs.empty()) return node.type;
        value = node.inputs.front();
    }
    return "";
}

std::optional<models::PluginSuppression> pluginSuppressionOf(const std::vector<Node>& nodes) {
    for (const Node& node : nodes)
        if (node.type.ends_with("EfficientNMS_TRT") && node.inputs.size() == 2)
            return {{node.inputs[0], node.inputs[1], node.attribute<int64_t>("box_coding", 0) == 0}};
    return std::nullopt;
}

models::ModelSignature readSignature(const wire::Model& model, const Graph& graph) {
    models::ModelSignature signature;
    for (const wire::ValueInfo& input : model.graph().input())
        if (!graph.constants.contains(input.name())) signature.inputs.push_back(readPort(input));
    for (const wire::ValueInfo& output : model.graph().output()) {
        signature.outputs.push_back(readPort(output));
        signature.outputs.back().activation = finalActivation(graph.nodes, output.name());
        signature.outputs.back().producer = producerOf(graph.nodes, output.name());
    }
    signature.pluginSuppression = pluginSuppressionOf(graph.nodes);
    for (const wire::Entry& entry : model.metadata_props()) signature.metadata[entry.key()] = entry.value();
    for (const Node& node : graph.nodes) signature.operators.insert(node.type);
    return signature;
}

Graph read(const fs::path& path, Weights weights) {
    const ModelFile file(path);
    file.requireWeights();
    const wire::Model& model = file.model();
    Graph graph;
    for (const wire::OperatorSet& set : model.opset_import())
        if (isStandard(set.domain())) graph.operatorSet = set.version();
    for (const wire::Tensor& stored : model.graph().initializer())
        graph.constants[stored.name()] = readTensor(stored, path, weights);
    for (const wire::Node& stored : model.graph().node()) {
        Node node = readNode(stored, path, weights);
        if (std::optional<Tensor> constant = takeConstant(node))
            graph.constants[node.outputs.front()] = std::move(*constant);
        else
            graph.nodes.push_back(std::move(node));
    }
    graph.nodes = inRunningOrder(std::move(graph.nodes));
    graph.signature = readSignature(model, graph);
    graph.signature.weightFiles = file.weightFiles();
    return graph;
}

}  // namespace

Graph readGraph(const fs::path& path) {
    return read(path, Weights::Load);
}

}  // namespace framemill::onnx

framemill::models::ModelSignature framemill::models::readSignature(const std::filesystem::path& path) {
    return onnx::read(path, onnx::Weights::CheckOnly).signature;
}

std::set<std::string> framemill::models::readWeightFileNames(const std::filesystem::path& path) {
    return onnx::ModelFile(path).weightFiles();
}

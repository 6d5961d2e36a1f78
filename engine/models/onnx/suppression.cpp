#include "engine/models/onnx/suppression.h"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "engine/models/onnx/graph.h"

namespace framemill::onnx {
namespace {

template <class T>
double firstOf(const Tensor& tensor) {
    T value{};
    std::memcpy(&value, tensor.bytes.data(), sizeof value);
    return double(value);
}

/// Follows values back to where they come from. A missing link gives null, which every method accepts.
class Tracer {
public:
    explicit Tracer(const Graph& graph) : m_graph(graph) {
        for (const Node& node : graph.nodes)
            for (const std::string& output : node.outputs) m_producers[output] = &node;
    }

    const Node* last(std::string_view type, const std::set<std::string>& among) const {
        for (const Node& node : std::views::reverse(m_graph.nodes))
            if (node.type == type && !node.outputs.empty() && among.contains(node.outputs.front()))
                return &node;
        return nullptr;
    }

    /// The node of this type that makes an input of `node`, casts aside.
    const Node* source(const Node* node, size_t input, std::string_view type) const {
        const Node* producer = producerOf(uncast(node, input));
        return producer && producer->type == type ? producer : nullptr;
    }

    std::optional<double> number(const Node* node, size_t input) const {
        const auto found = m_graph.constants.find(uncast(node, input));
        if (found == m_graph.constants.end() || found->second.bytes.size() != elementSize(found->second.type))
            return std::nullopt;
        switch (found->second.type) {
        case ElementType::Float16: return firstOf<_Float16>(found->second);
        case ElementType::Float32: return firstOf<float>(found->second);
        case ElementType::Int64: return firstOf<int64_t>(found->second);
        default: return std::nullopt;
        }
    }

    /// These values, and all that they are computed from.
    std::set<std::string> ancestry(std::set<std::string> values) const {
        for (const Node& node : std::views::reverse(m_graph.nodes))
            if (std::ranges::any_of(node.outputs,
                                    [&](const std::string& name) { return values.contains(name); }))
                values.insert(node.inputs.begin(), node.inputs.end());
        return values;
    }

    /// The first node of this type whose first input comes from one of the type `before`.
    const Node* firstAfter(std::string_view type, std::string_view before) const {
        const auto found = std::ranges::find_if(
            m_graph.nodes, [&](const Node& node) { return node.type == type && source(&node, 0, before); });
        return found == m_graph.nodes.end() ? nullptr : &*found;
    }

    /// The end of the slice that shortens the list which comes of `choice`, before objects are picked by it.
    std::optional<double> limitOf(const Node* choice) const {
        std::set<std::string> results(choice->outputs.begin(), choice->outputs.end());
        const auto isResult = [&](const std::string& name) { return results.contains(name); };
        for (const Node& node : m_graph.nodes) {
            if (std::ranges::none_of(node.inputs, isResult)) continue;
            if (const Node* slice = source(&node, 1, "Slice"); slice && node.type == "Gather")
                return number(slice, 2);
            results.insert(node.outputs.begin(), node.outputs.end());
        }
        return std::nullopt;
    }

private:
    const Node* producerOf(const std::string& value) const {
        const auto found = m_producers.find(value);
        return found == m_producers.end() ? nullptr : found->second;
    }

    std::string uncast(const Node* node, size_t input) const {
        if (!node || input >= node->inputs.size()) return "";
        for (;; input = 0) {
            // A producer comes before its user, unless the file is damaged.
            const Node* producer = producerOf(node->inputs[input]);
            if (!producer || producer->type != "Cast" || producer >= node || producer->inputs.empty())
                return node->inputs[input];
            node = producer;
        }
    }

    const Graph& m_graph;
    std::map<std::string, const Node*> m_producers;
};

bool saysItSuppresses(const models::ModelSignature& signature) {
    const auto arguments = signature.metadata.find("args");
    return arguments != signature.metadata.end() &&
           arguments->second.find("'nms': True") != std::string::npos;
}

void replaceFirstOutput(Graph& graph, const std::string& value) {
    graph.signature.outputs.front() = {value, ElementType::Float32, {-1, -1, -1}};
    std::set<std::string> outputs;
    for (const Port& output : graph.signature.outputs) outputs.insert(output.name);
    const std::set<std::string> needed = Tracer(graph).ancestry(outputs);
    std::erase_if(graph.nodes, [&](const Node& node) {
        return std::ranges::none_of(node.outputs,
                                    [&](const std::string& name) { return needed.contains(name); });
    });
}

/// The node that tells which boxes overlap too much. Its first input comes of the boxes.
struct OverlapTest {
    const Node* node = nullptr;
    std::optional<double> threshold = {};
    std::optional<double> contenders = 0;
};

OverlapTest overlapTestAmong(const Tracer& tracer, const std::set<std::string>& values) {
    if (const Node* node = tracer.last("NonMaxSuppression", values))
        return {node->inputs.size() == 4 ? node : nullptr, tracer.number(node, 3)};
    // No operator suppresses oriented boxes. The graph takes the best of those that pass, and counts for each
    // the better ones that overlap it.
    const Node* node = tracer.source(tracer.last("ReduceSum", values), 0, "Greater");
    return {node, tracer.number(node, 1), tracer.number(tracer.firstAfter("TopK", "Mul"), 1)};
}

/// The node that puts the head's anchors first. A dynamic export then pads its result with zeros.
const Node* turnBefore(const Tracer& tracer, const Node* bestClass) {
    const Node* reader = tracer.source(bestClass, 0, "Split");
    if (!reader) reader = tracer.source(bestClass, 0, "Slice");
    for (int paddings = 0; paddings < 2; ++paddings)
        if (const Node* padding = tracer.source(reader, 0, "Concat")) reader = padding;
    const Node* turn = tracer.source(reader, 0, "Transpose");
    const bool fits = turn && !turn->inputs.empty() &&
                      turn->attribute("perm", std::vector<int64_t>{}) == std::vector<int64_t>{0, 2, 1};
    return fits ? turn : nullptr;
}

}  // namespace

std::optional<Suppression> cutOffSuppression(Graph& graph) {
    if (!saysItSuppresses(graph.signature)) return std::nullopt;
    const Tracer tracer(graph);
    const std::set<std::string> beforeList = tracer.ancestry({graph.signature.outputs.at(0).name});
    const auto [test, overlap, contenders] = overlapTestAmong(tracer, beforeList);
    if (!test || !overlap || !contenders) return std::nullopt;

    const std::set<std::string> beforeBoxes = tracer.ancestry({test->inputs[0]});
    const Node* bestClass = tracer.last("ArgMax", beforeList);
    const Node* turn = turnBefore(tracer, bestClass);
    const std::optional<double> confidence = tracer.number(tracer.last("Greater", beforeBoxes), 1);
    const std::optional<double> limit = tracer.limitOf(test);
    if (!turn || !confidence || !limit) return std::nullopt;

    const auto count = [](double number) { return int(std::clamp(number, 0.0, 1e9)); };
    // Classes are kept apart by moving each one's boxes to a place of their own.
    const Suppression choice{float(*confidence), float(*overlap),
                             !beforeBoxes.contains(bestClass->outputs.front()), count(*limit),
                             count(*contenders)};
    replaceFirstOutput(graph, std::string(turn->inputs.front()));
    return choice;
}

}  // namespace framemill::onnx

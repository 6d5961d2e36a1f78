#include "engine/models/compiler/graph_passes.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>
#include <ranges>

#include "engine/models/compiler/quantization.h"

namespace framemill::network {
namespace {

using onnx::Node;

class PatternFuser {
public:
    explicit PatternFuser(onnx::Graph& graph) : m_graph(graph) {
        for (Node& node : graph.nodes) {
            for (const std::string& input : node.inputs) ++m_uses[input];
            if (node.outputs.size() == 1) m_producers[node.outputs.front()] = &node;
        }
        for (const onnx::Port& output : graph.signature.outputs) ++m_uses[output.name];
    }

    void run() {
        for (Node& node : m_graph.nodes) {
            if (node.type == "Mul" && node.inputs.size() == 2) fuseSilu(node);
            if (node.type == "Mul" && node.inputs.size() == 2) fuseGelu(node);
            if (node.type == "Conv" && node.inputs.size() == 2) fuseExpectation(node);
            if (node.type == "Where" && node.inputs.size() == 3) dropNanGuard(node);
        }
        std::erase_if(m_graph.nodes, [this](const Node& node) {
            return node.outputs.size() == 1 && m_absorbed.contains(node.outputs.front());
        });
    }

private:
    /// The node of this type that makes the value, if the value has only one use.
    Node* soleSource(const std::string& value, std::string_view type, size_t inputCount) const {
        const auto found = m_producers.find(value);
        if (found == m_producers.end() || m_uses.at(value) != 1) return nullptr;
        Node* node = found->second;
        return node->type == type && node->inputs.size() == inputCount ? node : nullptr;
    }

    /// The constant that a value is, or is cast from.
    const onnx::Tensor* constant(const std::string& value) const {
        const Node* cast = soleSource(value, "Cast", 1);
        const auto found = m_graph.constants.find(cast != nullptr ? cast->inputs[0] : value);
        return found == m_graph.constants.end() ? nullptr : &found->second;
    }

    bool isScalar(const std::string& value, float expected) const {
        const onnx::Tensor* tensor = constant(value);
        float number = 0;
        if (tensor == nullptr || tensor->type != onnx::ElementType::Float32 ||
            tensor->bytes.size() != sizeof number || tensor->shape.size() > 1)
            return false;
        std::memcpy(&number, tensor->bytes.data(), sizeof number);
        return std::abs(number - expected) < 1e-6F;
    }

    void absorb(std::initializer_list<const Node*> nodes) {
        for (const Node* node : nodes) m_absorbed.insert(node->outputs.front());
    }

    /// x * sigmoid(x)
    void fuseSilu(Node& product) {
        for (const size_t side : {0U, 1U}) {
            const Node* gate = soleSource(product.inputs[side], "Sigmoid", 1);
            if (gate == nullptr || gate->inputs[0] != product.inputs[1 - side]) continue;
            product.type = "framemill.Silu";
            product.inputs = gate->inputs;
            return absorb({gate});
        }
    }

    /// x * (erf(x / sqrt(2)) + 1) * 0.5
    void fuseGelu(Node& halving) {
        const Node* product = soleSource(halving.inputs[0], "Mul", 2);
        if (product == nullptr || !isScalar(halving.inputs[1], 0.5F)) return;
        const Node* sum = soleSource(product->inputs[1], "Add", 2);
        if (sum == nullptr || !isScalar(sum->inputs[1], 1)) return;
        const Node* erf = soleSource(sum->inputs[0], "Erf", 1);
        const Node* quotient = erf == nullptr ? nullptr : soleSource(erf->inputs[0], "Div", 2);
        if (quotient == nullptr || quotient->inputs[0] != product->inputs[0] ||
            !isScalar(quotient->inputs[1], std::numbers::sqrt2_v<float>))
            return;
        halving.type = "Gelu";
        halving.inputs = {product->inputs[0]};
        absorb({product, sum, erf, quotient});
    }

    /// PyTorch zeros the NaN that a softmax gives for a wholly masked row. An image has no such row, so all
    /// that this could hide is an overflow.
    void dropNanGuard(Node& choice) {
        const Node* test = soleSource(choice.inputs[0], "IsNaN", 1);
        const auto source = m_producers.find(choice.inputs[2]);
        if (test == nullptr || test->inputs[0] != choice.inputs[2] || source == m_producers.end() ||
            source->second->type != "Softmax")
            return;
        choice.type = "Identity";
        choice.inputs = test->inputs;
        absorb({test});
    }

    /// A softmax over the channels, which a 1x1 convolution then weighs into one. Some exporters
    /// take the softmax along another axis, and transpose that to the channels afterwards.
    void fuseExpectation(Node& convolution) {
        using Integers = std::vector<int64_t>;
        const onnx::Tensor* weights = constant(convolution.inputs[1]);
        if (weights == nullptr || weights->shape.size() != 4 ||
            weights->shape != Integers{1, weights->shape[1], 1, 1} ||
            convolution.attribute("strides", Integers{1, 1}) != Integers{1, 1} ||
            convolution.attribute("pads", Integers(4)) != Integers(4))
            return;
        Node* transpose = soleSource(convolution.inputs[0], "Transpose", 1);
        Node& reader = transpose != nullptr ? *transpose : convolution;
        const Integers order = reader.attribute("perm", Integers{0, 1, 2, 3});
        const Node* softmax = soleSource(reader.inputs[0], "Softmax", 1);
        if (softmax == nullptr || order.size() != 4) return;
        const bool singleAxis = m_graph.operatorSet >= 13;  // before, all axes from it on
        const int64_t axis = (softmax->attribute<int64_t>("axis", singleAxis ? -1 : 1) + 4) % 4;
        if (axis != order[1] || (!singleAxis && axis != 3)) return;
        reader.inputs[0] = softmax->inputs[0];
        convolution.type = "framemill.Expectation";
        absorb({softmax});
    }

    onnx::Graph& m_graph;
    std::map<std::string, int> m_uses;
    std::map<std::string, Node*> m_producers;
    std::set<std::string> m_absorbed;
};

bool multipliesInHalf(const Node& node) {
    return node.type == "Conv" || node.type == "ConvTranspose" || node.type == "MatMul" ||
           node.type == "Gemm" || node.type == "Einsum";
}

/// Whether the input needs more range or precision than the node's result does.
bool wantsFloat(const Node& node, size_t input) {
    static const std::set<std::string_view> sensitive{"Pow",
                                                      "Sqrt",
                                                      "Reciprocal",
                                                      "Exp",
                                                      "Log",
                                                      "Sin",
                                                      "Cos",
                                                      "CumSum",
                                                      "TopK",
                                                      "ArgMax",
                                                      "Shape",
                                                      "Floor",
                                                      "Ceil",
                                                      "Round",
                                                      "Equal",
                                                      "Less",
                                                      "LessOrEqual",
                                                      "Greater",
                                                      "GreaterOrEqual",
                                                      "framemill.Expectation"};
    const bool secondIsExact = node.type == "Div" || node.type == "GridSample" || node.type == "Gather" ||
                               node.type == "GatherElements";
    return sensitive.contains(node.type) || (secondIsExact && input == 1);
}

/// As constants are. The rules can then multiply any two of a graph's integers.
void saturateAttributes(onnx::Graph& graph) {
    const auto saturate = [](int64_t& number) { number = std::clamp<int64_t>(number, INT32_MIN, INT32_MAX); };
    for (onnx::Node& node : graph.nodes) {
        for (auto& [name, attribute] : node.attributes) {
            if (auto* number = std::get_if<int64_t>(&attribute)) saturate(*number);
            if (auto* list = std::get_if<std::vector<int64_t>>(&attribute))
                std::ranges::for_each(*list, saturate);
        }
    }
}

}  // namespace

void normalizeGraph(onnx::Graph& graph) {
    saturateAttributes(graph);
    replaceQuantizedOperators(graph);
}

void fusePatterns(onnx::Graph& graph) {
    PatternFuser(graph).run();
}

std::set<std::string> halfPrecisionValues(const onnx::Graph& graph) {
    std::set<std::string> halves;
    const std::vector<onnx::Port>& outputs = graph.signature.outputs;
    for (const onnx::Port& output : outputs)
        if (outputs.front().shape.size() == 3 && output.shape.size() == 4) halves.insert(output.name);

    for (const Node& node : std::views::reverse(graph.nodes)) {
        bool half = multipliesInHalf(node);
        for (const std::string& output : node.outputs) half = half || halves.contains(output);
        for (size_t input = 0; half && input < node.inputs.size(); ++input)
            if (!wantsFloat(node, input)) halves.insert(node.inputs[input]);
    }
    return halves;
}

}  // namespace framemill::network

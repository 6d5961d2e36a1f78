#include "engine/models/compiler/quantization.h"

#include <algorithm>
#include <cstring>
#include <optional>
#include <utility>

#include "engine/models/compiler/lowering.h"

namespace framemill::network {
namespace {

/// A quantised operand: the names of its levels, scale and zero point.
using Quantized = std::vector<std::string>;

/// The scale and the zero point of a whole tensor.
struct LevelScale {
    float step = 1;
    float zero = 0;

    bool operator==(const LevelScale&) const = default;
};

class QuantizationRewriter {
public:
    explicit QuantizationRewriter(onnx::Graph& graph) : m_graph(graph) {}

    void run() {
        for (onnx::Node& node : std::exchange(m_graph.nodes, {}))
            if (node.outputs.empty() || !rewrite(node)) m_graph.nodes.push_back(std::move(node));
    }

private:
    /// Dynamic quantisation gives way to this fixed scale, by which the weights' levels are divided. That is
    /// exact, and keeps their sums within the range of FP16.
    static constexpr float standInScale = 1024;

    bool rewrite(const onnx::Node& node) {
        const std::string type = node.type.substr(node.type.rfind('.') + 1);
        const size_t inputs = node.inputs.size();
        if (node.attribute<int64_t>("channels_last", 0) != 0 || node.attribute<int64_t>("block_size", 0) != 0)
            return false;
        if (type == "QuantizeLinear" && inputs >= 2) return quantize(node);
        if (type == "DequantizeLinear" && inputs >= 2) return dequantize(node);
        if (type == "DynamicQuantizeLinear" && inputs == 1 && node.outputs.size() == 3) return passOn(node);
        if (type == "ConvInteger" && inputs >= 2) return multiplyLevels(node, "Conv", 0);
        if (type == "MatMulInteger" && inputs >= 2) return multiplyLevels(node, "MatMul", -1);
        if (type == "QLinearConv" && inputs >= 8) return weigh(node, "Conv", 0, 8, 6);
        if (type == "QLinearMatMul" && inputs == 8) return weigh(node, "MatMul", -1, 8, 6);
        if (type == "QGemm" && inputs == 9 && node.attribute("alpha", 1.F) == 1)
            return weigh(node, "Gemm", node.attribute<int64_t>("transB", 0) != 0 ? 0 : 1, 6, 7);
        if (!type.starts_with("QLinear") || inputs < 5 || inputs % 3 != 2) return false;

        // The others take their operands in threes, and the result's scale last; Concat takes that first.
        const bool isConcat = type == "QLinearConcat";
        std::vector<std::string> operands;
        for (size_t first = isConcat ? 2 : 0; first + 2 < inputs; first += 3)
            operands.push_back(real(operandAt(node, first), 0));
        return computeAndQuantize(node, type.substr(std::strlen("QLinear")), operands,
                                  isConcat ? 0 : inputs - 2);
    }

    static std::string inputAt(const onnx::Node& node, size_t index) {
        return index < node.inputs.size() ? node.inputs[index] : "";
    }

    static Quantized operandAt(const onnx::Node& node, size_t first) {
        return {inputAt(node, first), inputAt(node, first + 1), inputAt(node, first + 2)};
    }

    std::string newName() { return "framemill.real" + std::to_string(m_names++); }

    std::string scalar(float value) {
        std::string name = newName();
        m_graph.constants[name] = {
            onnx::ElementType::Float32, {}, {reinterpret_cast<char*>(&value), sizeof value}};
        return name;
    }

    std::string add(onnx::Node node) {
        if (node.outputs.empty()) node.outputs = {newName()};
        if (node.name.empty()) node.name = node.outputs.front();
        m_graph.nodes.push_back(std::move(node));
        return m_graph.nodes.back().outputs.front();
    }

    const onnx::Tensor* constantNamed(const std::string& name) const {
        const auto found = m_graph.constants.find(name);
        return found == m_graph.constants.end() ? nullptr : &found->second;
    }

    std::optional<LevelScale> scaleOf(const onnx::Node& node) const {
        const onnx::Tensor *step = constantNamed(node.inputs[1]), *zero = constantNamed(inputAt(node, 2));
        if (!step || step->type != onnx::ElementType::Float32 || step->bytes.size() != sizeof(float))
            return {};
        if (!inputAt(node, 2).empty() && (!zero || zero->bytes.size() != 1)) return {};
        LevelScale scale;
        std::memcpy(&scale.step, step->bytes.data(), sizeof(float));
        if (zero && zero->type == onnx::ElementType::Int8)
            scale.zero = int8_t(zero->bytes[0]);
        else if (zero)
            scale.zero = uint8_t(zero->bytes[0]);
        return scale;
    }

    /// The rule cannot see the type of the levels, so it is told their range.
    bool quantize(onnx::Node node) {
        using enum onnx::ElementType;
        const onnx::Tensor* zero = constantNamed(inputAt(node, 2));
        const auto stated = onnx::ElementType(node.attribute<int64_t>("output_dtype", 0));
        const onnx::ElementType type = zero ? zero->type : stated == Undefined ? UInt8 : stated;
        if ((type != UInt8 && type != Int8) || (!zero && !inputAt(node, 2).empty())) return false;
        node.type = "QuantizeLinear";
        node.attributes["min"] = type == Int8 ? -128.F : 0.F;
        node.attributes["max"] = type == Int8 ? 127.F : 255.F;
        m_quantizers[node.outputs.front()] = node;
        add(std::move(node));
        return true;
    }

    bool dequantize(onnx::Node node) {
        node.type = "DequantizeLinear";
        const auto source = m_quantizers.find(node.inputs[0]);
        const std::optional<LevelScale> scale = scaleOf(node);
        // Weights are rounded, which costs nothing.
        if (source != m_quantizers.end() && scale && scale == scaleOf(source->second) &&
            !constantNamed(source->second.inputs[0])) {
            const onnx::Node& quantizer = source->second;
            node.type = "Clip";
            node.inputs = {quantizer.inputs[0]};
            for (const char* bound : {"min", "max"})
                node.attributes[bound] = (quantizer.attribute(bound, 0.F) - scale->zero) * scale->step;
        }
        add(std::move(node));
        return true;
    }

    std::string real(Quantized operand, int64_t axis) {
        std::string name = newName();
        dequantize({.inputs = std::move(operand), .outputs = {name}, .attributes = {{"axis", axis}}});
        return name;
    }

    bool computeAndQuantize(const onnx::Node& node, const std::string& type,
                            const std::vector<std::string>& operands, size_t scaleIndex) {
        const std::string result = add({node.name, type, operands, {}, node.attributes});
        return quantize({.inputs = {result, inputAt(node, scaleIndex), inputAt(node, scaleIndex + 1)},
                         .outputs = node.outputs});
    }

    /// An input, weights whose scales lie along `axis`, and perhaps a bias in the scale of their product.
    bool weigh(const onnx::Node& node, const std::string& type, int64_t axis, size_t biasIndex,
               size_t scaleIndex) {
        std::vector operands{real(operandAt(node, 0), 0), real(operandAt(node, 3), axis)};
        if (const std::string bias = inputAt(node, biasIndex); !bias.empty())
            operands.push_back(
                real({bias, add({.type = "Mul", .inputs = {node.inputs[1], node.inputs[4]}})}, 0));
        return computeAndQuantize(node, type, operands, scaleIndex);
    }

    bool passOn(const onnx::Node& node) {
        m_unrounded[node.outputs[0]] = node.inputs[0];
        add({.type = "Identity", .inputs = {scalar(standInScale)}, .outputs = {node.outputs[1]}});
        return true;
    }

    bool multiplyLevels(const onnx::Node& node, const std::string& type, int64_t axis) {
        const auto input = m_unrounded.find(node.inputs[0]);
        if (input == m_unrounded.end() || !constantNamed(node.inputs[1])) return false;
        const std::string weights = real({node.inputs[1], scalar(1 / standInScale), inputAt(node, 3)}, axis);
        add({node.name, type, {input->second, weights}, node.outputs, node.attributes});
        return true;
    }

    onnx::Graph& m_graph;
    /// By their outputs.
    std::map<std::string, onnx::Node> m_quantizers;
    /// What each result of DynamicQuantizeLinear was made of.
    std::map<std::string, std::string> m_unrounded;
    int m_names = 0;
};

/// A scale or a zero point, spread along the node's axis unless it is one number.
View levelParameter(Lowering& context, size_t index) {
    const View parameter = context.has(index) ? context.input(index) : context.constant({0.F}, {});
    if (parameter.count() == 1) return context.reshape(parameter, {});
    require(parameter.rank() == 1, "it is quantised in blocks");
    Shape shape(context.input(0).rank(), 1);
    shape[resolveAxis(context.node().attribute<int64_t>("axis", 1), shape.size())] = parameter.count();
    return context.reshape(parameter, shape);
}

/// Levels are held as floats.
void lowerQuantization(Lowering& context) {
    constexpr DataType exact = DataType::Float32;
    const onnx::Node& node = context.node();
    require(node.attributes.contains("min"), "its levels are not 8-bit integers");
    const View steps =
        context.elementwise({Function::Div}, {context.input(0), levelParameter(context, 1)}, exact);
    const View levels = context.elementwise(
        {Function::Add}, {context.elementwise({Function::Round}, {steps}, exact), levelParameter(context, 2)},
        exact);
    context.define(
        context.elementwise({Function::Clip, node.attribute("min", 0.F), node.attribute("max", 0.F)},
                            {levels}, context.floatType()));
}

void lowerDequantization(Lowering& context) {
    constexpr DataType exact = DataType::Float32;
    View levels = context.input(0);
    if (levels.type == DataType::Int32) levels = context.elementwise({}, {levels}, exact);
    const View steps = context.elementwise({Function::Sub}, {levels, levelParameter(context, 2)}, exact);
    context.define(
        context.elementwise({Function::Mul}, {steps, levelParameter(context, 1)}, context.floatType()));
}

}  // namespace

void replaceQuantizedOperators(onnx::Graph& graph) {
    QuantizationRewriter(graph).run();
}

Rules quantizationRules() {
    return {{"DequantizeLinear", lowerDequantization}, {"QuantizeLinear", lowerQuantization}};
}

}  // namespace framemill::network

#include "engine/models/compiler/lowering.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/models/compiler/graph_passes.h"
#include "engine/models/compiler/interpreter.h"

namespace framemill::network {
namespace {

const Rules& allRules() {
    static const Rules rules = [] {
        Rules all = layoutRules();
        all.merge(arithmeticRules());
        all.merge(convolutionRules());
        all.merge(productRules());
        all.merge(quantizationRules());
        all.merge(samplingRules());
        return all;
    }();
    return rules;
}

/// Integers saturate, which keeps the meaning of the huge ones that stand for "to the end".
template <class Stored>
void convertElements(const std::string& bytes, const Tensor& target) {
    for (size_t index = 0; index < bytes.size() / sizeof(Stored); ++index) {
        Stored value{};
        std::memcpy(&value, bytes.data() + index * sizeof(Stored), sizeof(Stored));
        if constexpr (std::is_integral_v<Stored>)
            target.elements<int32_t>(0)[index] =
                static_cast<int32_t>(std::clamp<int64_t>(value, INT32_MIN, INT32_MAX));
        else
            target.elements<float>(0)[index] = static_cast<float>(value);
    }
}

bool isFloat(onnx::ElementType type) {
    using enum onnx::ElementType;
    return type == Float32 || type == Float16 || type == Float64;
}

}  // namespace

size_t resolveAxis(int64_t axis, size_t rank) {
    const auto count = static_cast<int64_t>(rank);
    require(axis >= -count && axis < count, "an axis is out of range");
    return static_cast<size_t>(axis < 0 ? axis + count : axis);
}

Lowering::Lowering(const onnx::Graph& graph, const models::NetworkSpec& spec, const CompileLimits& limits)
    : m_graph(graph),
      m_halves(halfPrecisionValues(graph)),
      m_left(limits),
      m_lacksBatchAxis(spec.lacksBatchAxis) {
    // Weights are converted, rearranged and spread over their groups.
    for (const auto& [name, tensor] : graph.constants)
        m_left.constantBytes +=
            16 * 4 * int64_t(tensor.bytes.size() / std::max<size_t>(elementSize(tensor.type), 1));
    for (const models::InputSpec& input : spec.inputs) {
        require(input.shape.size() <= maxRank, fmt::format("the input '{}' has too many axes", input.name));
        m_values[input.name] = !input.constant.empty() ? defineConstant(input)
                               : input.picture         ? definePicture(input)
                                                       : defineTensor(input);
    }
}

/// Only the last axes, which the values fill, take memory.
View Lowering::defineConstant(const models::InputSpec& input) {
    const int64_t count = std::ssize(input.constant);
    Shape filled;
    for (size_t axis = input.shape.size(); axis > 0 && elementCount(filled) < count; --axis)
        filled.insert(filled.begin(), input.shape[axis - 1]);
    require(elementCount(filled) == count,
            fmt::format("the values of '{}' do not fill its axes", input.name));
    const View values = isFloat(input.type)
                            ? constant(input.constant, filled)
                            : integerConstant(Shape(input.constant.begin(), input.constant.end()), filled);
    return values.broadcast(input.shape);
}

View Lowering::definePicture(const models::InputSpec& input) {
    const Shape& shape = input.shape;
    if (shape[0] > 1) m_fixedBatch.emplace(shape[0], input.name);
    const View pixels = m_plan.allocate(Storage::Input, DataType::Float16,
                                        {1, Plan::inputPixelSize, shape[RowAxis], shape[ColumnAxis]},
                                        {0, RowAxis, ColumnAxis, ChannelAxis});
    m_plan.buffers[pixels.buffer].bytes = pixels.count() * byteSize(pixels.type);  // no padding
    m_plan.inputs.push_back({input.name, pixels.sliced(ChannelAxis, 0, shape[ChannelAxis])});
    View picture = m_plan.inputs.back().view;
    if (input.axes.isChannelsLast) picture = picture.withAxisLast(ChannelAxis);
    return input.axes.hasBatch ? picture : reshape(picture, input.fileShape());
}

View Lowering::defineTensor(const models::InputSpec& input) {
    View floats = m_plan.allocate(Storage::Input, DataType::Float32, input.shape);
    m_plan.inputs.push_back({input.name, floats});
    if (isFloat(input.type)) return floats;
    View whole = m_plan.allocate(Storage::Activation, DataType::Int32, input.shape);
    m_plan.operations.push_back({input.name, Elementwise{}, {floats}, whole});
    return whole;
}

Plan Lowering::run() && {
    for (const onnx::Node& node : m_graph.nodes) {
        if (!allRules().contains(node.type))
            throw UnsupportedModel(fmt::format("the GPU back end has no operator {}", node.type));
    }
    for (const onnx::Node& node : m_graph.nodes) lowerNode(node);
    for (const onnx::Port& output : m_graph.signature.outputs) addOutput(output.name);
    return std::move(m_plan);
}

Reach Lowering::reach() && {
    Reach reached;
    for (const onnx::Node& node : m_graph.nodes) {
        if (!tryToLower(node)) continue;
        for (const std::string& name : node.outputs) {
            if (!m_values.contains(name)) continue;
            const View view = value(name);
            if (node.type == "Shape")
                reached.shapes[name] = read<int64_t>(view);
            else if (!isConstant(view) && view.type != DataType::Int32 && view.count() > 0 &&
                     view.rank() > 0 && view.rank() < maxRank)
                reached.floats[name] = view.shape;
        }
    }
    return reached;
}

bool Lowering::tryToLower(const onnx::Node& node) try {
    if (!allRules().contains(node.type)) return false;
    lowerNode(node);
    return true;
} catch (const UnsupportedModel&) {
    for (const std::string& name : node.outputs) m_values.erase(name);
    return false;
}

void Lowering::lowerNode(const onnx::Node& node) {
    const auto refusal = [&](std::string_view reason) {
        return UnsupportedModel(fmt::format("the GPU back end cannot run the operator {} at '{}': {}",
                                            node.type, node.name, reason));
    };
    try {
        m_node = &node;
        m_folding = std::ranges::all_of(
            node.inputs, [this](const std::string& name) { return name.empty() || isConstant(value(name)); });
        m_fixedBatch ? m_fixedBatch->lower(*this, node) : apply(node);
    } catch (const UnsupportedModel& error) {
        throw refusal(error.what());
    } catch (const std::out_of_range&) {
        throw refusal("it lacks an input, an output or an axis");
    }
}

void Lowering::apply(const onnx::Node& node) {
    const onnx::Node* current = std::exchange(m_node, &node);
    allRules().at(node.type)(*this);
    m_node = current;
}

void Lowering::addOutput(const std::string& name) {
    View view = value(name);
    if (m_lacksBatchAxis) {
        Shape batched = view.shape;
        batched.insert(batched.begin(), 1);
        view = view.broadcast(batched);
    }
    require(view.rank() > 0 && view.shape[0] == 1 && view.count() > 0,
            fmt::format("the output '{}' does not begin with the batch", name));
    require(view.rank() <= maxRank, fmt::format("the output '{}' has too many axes", name));
    const bool staysHalf = view.type == DataType::Float16 && view.rank() == 4;
    if ((view.type != DataType::Float32 && !staysHalf) || isConstant(view)) {
        const View converted = m_plan.allocate(Storage::Activation, DataType::Float32, view.shape);
        m_plan.operations.push_back({name, Elementwise{}, {view}, converted});
        view = converted;
    }
    m_plan.outputs.push_back({name, view});
}

bool Lowering::has(size_t index) const {
    return index < node().inputs.size() && !node().inputs[index].empty();
}

Shape Lowering::integers(size_t index) {
    Shape numbers;
    for (const double number : read<double>(input(index))) {
        require(std::abs(number) <= 1L << 53, "a size, axis or index is no whole number");
        numbers.push_back(int64_t(number));
    }
    return numbers;
}

Shape Lowering::integers(size_t index, const std::string& attribute) {
    return has(index) ? integers(index) : node().attribute(attribute, Shape{});
}

DataType Lowering::floatType() const {
    return !m_folding && m_halves.contains(node().outputs.at(0)) ? DataType::Float16 : DataType::Float32;
}

DataType Lowering::typeLike(const View& view) const {
    return view.type == DataType::Int32 ? DataType::Int32 : floatType();
}

void Lowering::define(const View& view, size_t output) {
    elementCount(view.shape);  // A view may be of any size, and take no memory.
    m_values[node().outputs.at(output)] = view;
}

void Lowering::define(const View& view, Origin origin) {
    define(view);
    if (!m_folding) m_origins[node().outputs.front()] = std::move(origin);
}

View Lowering::value(const std::string& name) {
    if (const auto known = m_values.find(name); known != m_values.end()) return known->second;
    const auto stored = m_graph.constants.find(name);
    require(stored != m_graph.constants.end(), fmt::format("the value '{}' is never made", name));
    return m_values[name] = constant(stored->second);
}

std::string Lowering::nameOf(const View& view) {
    std::string name = fmt::format("framemill.value{}", m_values.size());
    m_values[name] = view;
    return name;
}

Origin Lowering::origin(const std::string& name) const {
    const auto found = m_origins.find(name);
    return found == m_origins.end() ? Origin{} : found->second;
}

void Lowering::requireRoomFor(int64_t count) const {
    require(4 * count <= m_left.constantBytes, "the constants that the graph computes take too much memory");
}

void Lowering::spendRoom(int64_t count) {
    requireRoomFor(count);
    m_left.constantBytes -= 4 * count;
}

void Lowering::spendWork(double work) {
    require((m_left.work -= work) >= 0, "the constants that the graph computes take too long");
}

Tensor Lowering::onHost(const View& constant) {
    require(isConstant(constant), "an input that must be constant depends on the network's inputs");
    return constant.tensor(m_plan.buffers[constant.buffer].contents.data());
}

template <class T>
std::vector<T> Lowering::read(const View& constant) {
    requireRoomFor(constant.count() * int64_t(sizeof(T) / 4));
    spendWork(4 * double(constant.count()));
    return readElements<T>(onHost(constant), 0);
}

std::vector<float> Lowering::floats(const View& constant) {
    return read<float>(constant);
}

View Lowering::constant(const onnx::Tensor& tensor) {
    using enum onnx::ElementType;
    spendRoom(elementCount(tensor.shape));
    View view = m_plan.allocate(Storage::Constant, isFloat(tensor.type) ? DataType::Float32 : DataType::Int32,
                                tensor.shape);
    const Tensor target{.data = m_plan.buffers[view.buffer].contents.data()};
    switch (tensor.type) {
    case Float16: convertElements<Half>(tensor.bytes, target); break;
    case Float32: convertElements<float>(tensor.bytes, target); break;
    case Float64: convertElements<double>(tensor.bytes, target); break;
    case Bool:
    case UInt8: convertElements<uint8_t>(tensor.bytes, target); break;
    case Int8: convertElements<int8_t>(tensor.bytes, target); break;
    case Int32: convertElements<int32_t>(tensor.bytes, target); break;
    case Int64: convertElements<int64_t>(tensor.bytes, target); break;
    default: throw UnsupportedModel("a constant has an unusual element type");
    }
    return view;
}

View Lowering::constant(const std::vector<float>& values, const Shape& shape) {
    return constant({onnx::ElementType::Float32,
                     shape,
                     {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(float)}});
}

View Lowering::integerConstant(const Shape& values, const Shape& shape) {
    return constant({onnx::ElementType::Int64,
                     shape,
                     {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(int64_t)}});
}

View Lowering::allocate(DataType type, const Shape& shape, std::vector<size_t> order) {
    if (m_folding) spendRoom(elementCount(shape));
    return m_plan.allocate(m_folding ? Storage::Constant : Storage::Activation, type, shape,
                           std::move(order));
}

View Lowering::allocateMap(DataType type, const Shape& shape) {
    const bool isMap = type == DataType::Float16 && shape.size() == 4 && shape[0] == 1;
    return isMap ? m_plan.allocatePacked(shape) : allocate(type, shape);
}

View Lowering::allocateLike(const View& model, DataType type, const Shape& shape) {
    const bool channelsLast =
        model.rank() == 4 && (model.strides[ChannelAxis] == 1 || isPacked(model.tensor()));
    if (channelsLast && type == DataType::Float16) return allocateMap(type, shape);
    return allocate(type, shape, memoryOrder(model));
}

void Lowering::emit(Parameters parameters, std::vector<View> inputs, const View& output,
                    std::vector<float> weights, std::vector<float> bias) {
    if (output.count() == 0) return;
    for (const View& view : inputs) require(view.count() > 0, "an input is empty");
    Operation operation{node().name, parameters,         std::move(inputs),
                        output,      std::move(weights), std::move(bias)};
    if (!isConstant(output)) {
        require(m_plan.operations.size() < m_left.operations, "the graph has too many operations");
        spendRoom(std::ssize(operation.weights));
        m_plan.operations.push_back(std::move(operation));
        return;
    }
    spendWork(workOf(operation));
    mergeAxes(operation);
    Operands operands;
    for (const View& view : operation.inputs) operands.inputs[operands.inputCount++] = onHost(view);
    operands.output = onHost(operation.output);
    // A folded constant never reaches the tensor cores, and keeps its precision.
    execute(operation, operands, 0, {.roundsFactors = false});
}

View Lowering::elementwise(const Elementwise& operation, std::vector<View> inputs, DataType type) {
    Shape shape;
    for (const View& view : inputs) shape = broadcastShape(shape, view.shape);
    const auto model = std::ranges::find_if(
        inputs, [&](const View& view) { return view.shape == shape && !isConstant(view); });
    View output = model == inputs.end() ? allocate(type, shape) : allocateLike(*model, type, shape);
    for (View& view : inputs) view = view.broadcast(shape);
    emit(operation, std::move(inputs), output);
    return output;
}

View Lowering::reshape(const View& view, const Shape& shape) {
    if (const std::optional<View> same = view.reshaped(shape)) return *same;
    const View dense = allocate(view.type, view.shape);
    copy(view, dense);
    return reshape(dense, shape);
}

View Lowering::packed(const View& map) {
    require(map.rank() == 4 && map.shape[0] == 1, "its input is not one image's feature map");
    if (m_folding || (isPacked(map.tensor()) && m_plan.buffers[map.buffer].storage == Storage::Activation))
        return map;
    View result = m_plan.allocatePacked(map.shape);
    copy(map, result);
    return result;
}

}  // namespace framemill::network

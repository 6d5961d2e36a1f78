#include "tests/models/model_builder.h"

#include <fstream>
#include <numeric>
#include <random>

#include "engine/models/onnx/wire.pb.h"

namespace framemill::models {
namespace {

namespace wire = onnx::wire;

template <class T>
std::string bytesOf(const std::vector<T>& values) {
    return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

void write(const onnx::Tensor& tensor, wire::Tensor& stored) {
    stored.set_data_type(static_cast<int>(tensor.type));
    for (const int64_t extent : tensor.shape) stored.add_dims(extent);
    if (!tensor.bytes.empty()) stored.set_raw_data(tensor.bytes);
}

void write(const onnx::Attribute& value, wire::Attribute& stored) {
    constexpr std::array storedTypes{0, 2, 1, 3, 4, 7, 6};  // in the order of Attribute's alternatives
    stored.set_type(storedTypes.at(value.index()));
    if (const auto* number = std::get_if<int64_t>(&value)) stored.set_i(*number);
    if (const auto* number = std::get_if<float>(&value)) stored.set_f(*number);
    if (const auto* text = std::get_if<std::string>(&value)) stored.set_s(*text);
    if (const auto* tensor = std::get_if<onnx::Tensor>(&value)) write(*tensor, *stored.mutable_t());
    if (const auto* list = std::get_if<std::vector<int64_t>>(&value))
        stored.mutable_ints()->Add(list->begin(), list->end());
    if (const auto* list = std::get_if<std::vector<float>>(&value))
        stored.mutable_floats()->Add(list->begin(), list->end());
}

void write(const onnx::Node& node, wire::Node& stored) {
    const size_t dot = node.type.rfind('.');
    if (dot != std::string::npos) stored.set_domain(node.type.substr(0, dot));
    stored.set_op_type(node.type.substr(dot + 1));
    for (const std::string& input : node.inputs) stored.add_input(input);
    for (const std::string& output : node.outputs) stored.add_output(output);
    for (const auto& [name, value] : node.attributes) {
        wire::Attribute& attribute = *stored.add_attribute();
        attribute.set_name(name);
        write(value, attribute);
    }
}

void write(const onnx::Port& port, wire::ValueInfo& stored) {
    stored.set_name(port.name);
    wire::TensorType& type = *stored.mutable_type()->mutable_tensor_type();
    type.set_elem_type(static_cast<int>(port.type));
    for (const int64_t extent : port.shape) {
        wire::Dimension& dimension = *type.mutable_shape()->add_dim();
        if (extent >= 0) dimension.set_dim_value(extent);
    }
}

void addExternalEntry(wire::Tensor& stored, const std::string& key, const std::string& value) {
    stored.set_data_location(1);
    wire::Entry& entry = *stored.add_external_data();
    entry.set_key(key);
    entry.set_value(value);
}

}  // namespace

ModelBuilder::ModelBuilder(const Integers& inputShape, int64_t operatorSet, onnx::ElementType type) {
    m_graph.operatorSet = operatorSet;
    m_graph.signature.inputs.push_back({image, type, inputShape});
}

std::string ModelBuilder::floatInput(const std::string& name, const Integers& shape) {
    m_graph.signature.inputs.push_back({name, onnx::ElementType::Float32, shape});
    return name;
}

void ModelBuilder::integerInput(const std::string& name, const Integers& shape) {
    m_graph.signature.inputs.push_back({name, onnx::ElementType::Int64, shape});
}

std::string ModelBuilder::newName() {
    return "value" + std::to_string(++m_nameCount);
}

std::string ModelBuilder::add(const std::string& type, const Names& inputs, const Attributes& attributes) {
    return addWithOutputs(1, type, inputs, attributes).front();
}

ModelBuilder::Names ModelBuilder::addWithOutputs(size_t count, const std::string& type, const Names& inputs,
                                                 const Attributes& attributes) {
    Names outputs(count);
    for (std::string& name : outputs) name = newName();
    m_graph.nodes.push_back({"", type, inputs, outputs, attributes});
    return outputs;
}

std::string ModelBuilder::floats(const std::vector<float>& values, const Integers& shape) {
    std::string name = newName();
    m_graph.constants[name] = {onnx::ElementType::Float32, shape, bytesOf(values)};
    return name;
}

std::string ModelBuilder::integers(const Integers& values, const Integers& shape) {
    std::string name = newName();
    m_graph.constants[name] = {onnx::ElementType::Int64, shape, bytesOf(values)};
    return name;
}

std::string ModelBuilder::bytes(onnx::ElementType type, const Integers& values, const Integers& shape) {
    std::string name = newName();
    m_graph.constants[name] = {type, shape, {values.begin(), values.end()}};
    return name;
}

std::string ModelBuilder::random(const Integers& shape, float low, float high) {
    std::mt19937 generator(m_nameCount);
    std::uniform_real_distribution<float> distribution(low, high);
    std::vector<float> values(std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies{}));
    for (float& value : values) value = distribution(generator);
    return floats(values, shape);
}

std::string ModelBuilder::external(const Integers& shape, const std::string& location, int offset) {
    std::string name = floats({}, shape);
    m_externals[name] = {location, offset};
    return name;
}

void ModelBuilder::output(const std::string& value, size_t rank) {
    m_graph.signature.outputs.push_back({value, onnx::ElementType::Float32, Integers(rank, -1)});
}

void ModelBuilder::namedOutput(const std::string& name, const std::string& value, const Integers& shape,
                               onnx::ElementType type) {
    m_graph.nodes.push_back({"", "Identity", {value}, {name}, {}});
    m_graph.signature.outputs.push_back({name, type, shape});
}

void ModelBuilder::setMetadata(const std::string& key, const std::string& value) {
    m_graph.signature.metadata[key] = value;
}

void ModelBuilder::save(const std::filesystem::path& path) const {
    wire::Model model;
    model.set_ir_version(9);
    model.add_opset_import()->set_version(m_graph.operatorSet);
    std::set<std::string> domains;
    for (const onnx::Node& node : m_graph.nodes)
        if (const size_t dot = node.type.rfind('.'); dot != std::string::npos)
            domains.insert(node.type.substr(0, dot));
    for (const std::string& domain : domains) {
        wire::OperatorSet& set = *model.add_opset_import();
        set.set_domain(domain);
        set.set_version(1);
    }
    for (const auto& [key, value] : m_graph.signature.metadata) {
        wire::Entry& entry = *model.add_metadata_props();
        entry.set_key(key);
        entry.set_value(value);
    }
    wire::Graph& graph = *model.mutable_graph();
    graph.set_name("test");
    for (const onnx::Port& port : m_graph.signature.inputs) write(port, *graph.add_input());
    for (const onnx::Port& port : m_graph.signature.outputs) write(port, *graph.add_output());
    for (const onnx::Node& node : m_graph.nodes) write(node, *graph.add_node());
    for (const auto& [name, tensor] : m_graph.constants) {
        wire::Tensor& stored = *graph.add_initializer();
        stored.set_name(name);
        write(tensor, stored);
        if (const auto found = m_externals.find(name); found != m_externals.end()) {
            addExternalEntry(stored, "location", found->second.first);
            addExternalEntry(stored, "offset", std::to_string(found->second.second));
        }
    }
    std::ofstream(path, std::ios::binary) << model.SerializeAsString();
}

}  // namespace framemill::models

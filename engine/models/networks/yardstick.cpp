#include "engine/models/networks/yardstick.h"

#include <cmath>

#include "engine/base/os/file.h"
#include "engine/models/onnx/wire.pb.h"

namespace framemill::models {
namespace {

constexpr int onnxFloat = 1;

/// A graph in which each node takes what the last one gave.
class Chain {
public:
    explicit Chain(onnx::wire::Graph& graph) : m_graph(graph) { describe(*graph.add_input(), 640); }

    void addLayer(int channels, int side, int stride) {
        onnx::wire::Node& convolution = add("Conv");
        convolution.add_input(addWeights(channels, side));
        setIntegers(convolution, "kernel_shape", {side, side});
        setIntegers(convolution, "strides", {stride, stride});
        setIntegers(convolution, "pads", {side / 2, side / 2, side / 2, side / 2});
        m_channels = channels;
        add("Sigmoid");
        add("Mul").add_input(convolution.output(0));
    }

    void end() {
        add("GlobalAveragePool");
        describe(*m_graph.add_output(), 1);
    }

private:
    onnx::wire::Node& add(const char* type) {
        onnx::wire::Node& node = *m_graph.add_node();
        node.set_op_type(type);
        node.add_input(m_latest);
        m_latest = type + std::to_string(m_graph.node_size());
        node.add_output(m_latest);
        return node;
    }

    /// They vary, since a card draws less power for zeros, and then runs faster.
    std::string addWeights(int channels, int side) {
        onnx::wire::Tensor& weights = *m_graph.add_initializer();
        weights.set_name(m_latest + "_weights");
        weights.set_data_type(onnxFloat);
        for (const int extent : {channels, m_channels, side, side}) weights.add_dims(extent);
        const int inputs = m_channels * side * side;
        for (int i = 0; i < channels * inputs; ++i)
            weights.add_float_data(float(2 * std::sin(double(i) * i) / std::sqrt(inputs)));
        return weights.name();
    }

    static void setIntegers(onnx::wire::Node& node, const char* name, std::initializer_list<int> values) {
        constexpr int onnxIntegers = 7;
        onnx::wire::Attribute& attribute = *node.add_attribute();
        attribute.set_name(name);
        attribute.set_type(onnxIntegers);
        for (const int value : values) attribute.add_ints(value);
    }

    void describe(onnx::wire::ValueInfo& port, int side) const {
        port.set_name(m_latest);
        onnx::wire::TensorType& type = *port.mutable_type()->mutable_tensor_type();
        type.set_elem_type(onnxFloat);
        for (const int extent : {1, m_channels, side, side})
            type.mutable_shape()->add_dim()->set_dim_value(extent);
    }

    onnx::wire::Graph& m_graph;
    std::string m_latest = "picture";
    int m_channels = 3;
};

}  // namespace

NetworkSpec writeYardstick(const std::filesystem::path& file) {
    onnx::wire::Model model;
    model.set_ir_version(8);
    model.add_opset_import()->set_version(17);
    model.mutable_graph()->set_name("yardstick");
    Chain chain(*model.mutable_graph());
    chain.addLayer(16, 3, 2);
    for (const int channels : {32, 64, 128, 256}) {
        chain.addLayer(channels, 3, 2);
        for (const int side : {1, 3, 3, 1, 3, 3, 1}) chain.addLayer(channels, side, 1);
    }
    chain.end();
    replaceFile(file, model.SerializeAsString());
    return completeSpec(
        {.id = "yardstick", .file = file, .inputs = {{.name = "picture", .picture = InputColors()}}},
        readSignature(file));
}

}  // namespace framemill::models

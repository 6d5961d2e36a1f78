#pragma once

#include <functional>
#include <map>
#include <set>

#include "engine/models/compiler/compile.h"
#include "engine/models/compiler/fixed_batch.h"
#include "engine/models/compiler/plan.h"
#include "engine/models/onnx/graph.h"

namespace framemill::network {

/// How a value was put together. Its users may read the parts instead, and then it is never made.
struct Origin {
    std::vector<std::string> parts = {};  ///< The values that it concatenates, along `axis`.
    size_t axis = 0;
    std::optional<View> small = {};  ///< The map that it enlarges by 2 to the power of `shift`.
    int shift = 0;
    std::optional<View> unscaled = {};  ///< What it is `factor` times of.
    float factor = 1;
};

/// What the GPU can compute of a graph.
struct Reach {
    /// The shapes of the floats that depend on the inputs, and could be outputs.
    std::map<std::string, Shape> floats;
    /// The results of Shape nodes.
    std::map<std::string, Shape> shapes;
};

/// Turns a graph into operations, one node at a time, and is what each operator's rule works with.
/// A node whose inputs are all constant is computed at once. Every fault is an UnsupportedModel.
class Lowering {
public:
    Lowering(const onnx::Graph& graph, const models::NetworkSpec& spec, const CompileLimits& limits);
    Plan run() &&;
    /// Instead of run(): goes as far as it can, past every node that it cannot lower.
    Reach reach() &&;

    // The current node.
    const onnx::Node& node() const { return *m_node; }
    int64_t operatorSet() const { return m_graph.operatorSet; }
    bool has(size_t index) const;
    View input(size_t index) { return value(node().inputs.at(index)); }
    Shape integers(size_t index);
    std::vector<float> floats(size_t index) { return floats(input(index)); }
    /// A list that older operator sets give as an attribute, and newer ones as an input.
    Shape integers(size_t index, const std::string& attribute);
    /// The type for the node's result, if that is not an integer.
    DataType floatType() const;
    DataType typeLike(const View& view) const;
    void define(const View& view, size_t output = 0);
    void define(const View& view, Origin origin);
    /// Runs the rule for a node that stands in for the current one.
    void apply(const onnx::Node& node);

    // Values.
    View value(const std::string& name);
    /// A new name for it, to give to a node as an input.
    std::string nameOf(const View& view);
    Origin origin(const std::string& name) const;
    bool isConstant(const View& view) const { return m_plan.isConstant(view); }
    std::optional<View> pictureBehind(const View& view) const { return m_plan.pictureBehind(view); }
    std::vector<float> floats(const View& constant);
    View constant(const onnx::Tensor& tensor);
    View constant(const std::vector<float>& values, const Shape& shape);
    View integerConstant(const Shape& values, const Shape& shape);

    // New tensors and operations.
    /// To be called before that many numbers of 4 bytes are made. Throws past the limits.
    void requireRoomFor(int64_t count) const;
    View allocate(DataType type, const Shape& shape, std::vector<size_t> order = {});
    /// Packed if it is an FP16 feature map; else row-major.
    View allocateMap(DataType type, const Shape& shape);
    /// With its axes in the same order in memory as those of `model`.
    View allocateLike(const View& model, DataType type, const Shape& shape);
    void emit(Parameters parameters, std::vector<View> inputs, const View& output,
              std::vector<float> weights = {}, std::vector<float> bias = {});
    void copy(const View& from, const View& to) { emit(Elementwise{}, {from.broadcast(to.shape)}, to); }
    View elementwise(const Elementwise& operation, std::vector<View> inputs, DataType type);
    /// These two copy only if they must.
    View reshape(const View& view, const Shape& shape);
    View packed(const View& map);

private:
    View defineConstant(const models::InputSpec& input);
    View definePicture(const models::InputSpec& input);
    View defineTensor(const models::InputSpec& input);
    void lowerNode(const onnx::Node& node);
    bool tryToLower(const onnx::Node& node);
    void addOutput(const std::string& name);
    void spendRoom(int64_t count);
    void spendWork(double work);
    Tensor onHost(const View& constant);
    template <class T>
    std::vector<T> read(const View& constant);

    const onnx::Graph& m_graph;
    std::set<std::string> m_halves;
    CompileLimits m_left;
    Plan m_plan;
    std::map<std::string, View> m_values;
    std::map<std::string, Origin> m_origins;
    const onnx::Node* m_node = nullptr;
    std::optional<FixedBatch> m_fixedBatch;
    bool m_lacksBatchAxis;
    bool m_folding = false;
};

/// Counts a negative axis from the end.
size_t resolveAxis(int64_t axis, size_t rank);

/// How to lower each operator, by its name.
using Rules = std::map<std::string, std::function<void(Lowering&)>>;
Rules layoutRules();
Rules arithmeticRules();
Rules convolutionRules();
Rules productRules();
Rules quantizationRules();
Rules samplingRules();

/// The window of a convolution or a pool, and the height and width of its result.
struct Sliding {
    Window window;
    int64_t height = 0;
    int64_t width = 0;
};
Sliding readSliding(const onnx::Node& node, const View& map, const Shape& kernel);

}  // namespace framemill::network

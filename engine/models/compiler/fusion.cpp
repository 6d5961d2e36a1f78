#include <algorithm>
#include <cstring>

#include "engine/models/compiler/plan_passes.h"

namespace framemill::network {
namespace {

/// Every view of a buffer in the plan, written or read.
std::vector<View*> viewsOf(Plan& plan, size_t buffer) {
    std::vector<View*> views;
    const auto note = [&](View& view) {
        if (view.buffer == buffer) views.push_back(&view);
    };
    for (Operation& operation : plan.operations) {
        for (View& input : operation.inputs) note(input);
        note(operation.output);
    }
    for (PlanPort& output : plan.outputs) note(output.view);
    return views;
}

/// The operation that makes a tensor, if the tensor is read only once; else the end.
std::vector<Operation>::iterator soleProducer(Plan& plan, const View& view) {
    if (viewsOf(plan, view.buffer).size() != 2) return plan.operations.end();
    return std::ranges::find(plan.operations, view.buffer,
                             [](const Operation& operation) { return operation.output.buffer; });
}

/// Fuses one elementwise operation, the follower, into the producer of one of its inputs.
class Fusion {
public:
    Fusion(const Plan& plan, Operation& producer, const Operation& follower, size_t side)
        : m_plan(plan),
          m_producer(producer),
          m_follower(follower),
          m_elementwise(std::get<Elementwise>(follower.parameters)),
          m_side(side) {}

    /// Changes the producer only if it returns true.
    bool apply() {
        const std::optional<View> output = seenFromProducer(m_follower.output);
        if (!output || output->count() != m_follower.output.count() || output->type == DataType::Int32)
            return false;
        bool fused = false;
        if (auto* convolution = std::get_if<Convolution>(&m_producer.parameters)) {
            // Scattering FP16 costs a convolution more than a separate copy does.
            const bool scatters = output->type == DataType::Float16 && isPacked(m_producer.output.tensor()) &&
                                  !isPacked(output->tensor());
            fused = !scatters && fuseInto(*convolution);
        } else if (auto* product = std::get_if<MatrixProduct>(&m_producer.parameters)) {
            fused = fuseInto(*product);
        }
        if (fused) m_producer.output = *output;
        return fused;
    }

private:
    /// One of the follower's tensors, with the axes of the producer's output.
    std::optional<View> seenFromProducer(const View& view) const {
        return m_producer.output.relocated(m_follower.inputs[m_side], view);
    }

    std::optional<View> otherInput() const {
        if (m_follower.inputs.size() != 2) return std::nullopt;
        return seenFromProducer(m_follower.inputs[1 - m_side]);
    }

    float constantAt(const View& view, int64_t distance) const {
        float value = 0;
        const auto index = static_cast<size_t>(view.offset + distance);
        std::memcpy(&value, &m_plan.buffers[view.buffer].contents[index * sizeof value], sizeof value);
        return value;
    }

    /// Whether it is a constant that varies along no axis but, perhaps, this one.
    bool isConstantBut(const View& view, size_t varyingAxis) const {
        for (size_t axis = 0; axis < view.rank(); ++axis)
            if (axis != varyingAxis && view.strides[axis] != 0) return false;
        return m_plan.isConstant(view) && view.type == DataType::Float32;
    }

    bool scales() const {
        return m_elementwise.function == Function::Mul ||
               (m_elementwise.function == Function::Div && m_side == 0);
    }

    float factor(float operand) const {
        return m_elementwise.function == Function::Div ? 1 / operand : operand;
    }

    bool fuseInto(MatrixProduct& product) const {
        const std::optional<View> other = otherInput();
        if (!other || !scales() || !isConstantBut(*other, other->rank())) return false;
        product.scale *= factor(constantAt(*other, 0));
        return true;
    }

    bool fuseInto(Convolution& convolution) {
        const bool linear = convolution.activation.function == Function::Identity;
        if (m_elementwise.function == Function::Identity) return true;
        if (m_elementwise.function <= Function::Gelu) {
            if (linear) convolution.activation = m_elementwise;
            return linear;
        }
        const std::optional<View> other = otherInput();
        if (!other || convolution.residual != Residual::None) return false;
        const bool adds = m_elementwise.function == Function::Add;
        if (m_plan.isConstant(*other)) {
            if (!linear || !isConstantBut(*other, ChannelAxis) || !(adds || scales())) return false;
            foldIntoWeights(*other, adds);
            return true;
        }
        if (!adds || !hasWholeGroups(other->tensor()) ||
            m_plan.buffers[other->buffer].storage != Storage::Activation)
            return false;
        convolution.residual = linear ? Residual::BeforeActivation : Residual::AfterActivation;
        m_producer.inputs.push_back(*other);
        return true;
    }

    void foldIntoWeights(const View& constant, bool adds) {
        const size_t depth = m_producer.weights.size() / m_producer.bias.size();
        for (size_t channel = 0; channel < m_producer.bias.size(); ++channel) {
            const float operand =
                constantAt(constant, static_cast<int64_t>(channel) * constant.strides[ChannelAxis]);
            if (adds) {
                m_producer.bias[channel] += operand;
                continue;
            }
            m_producer.bias[channel] *= factor(operand);
            for (float& weight : std::span(m_producer.weights).subspan(channel * depth, depth))
                weight *= factor(operand);
        }
    }

    const Plan& m_plan;
    Operation& m_producer;
    const Operation& m_follower;
    Elementwise m_elementwise;
    size_t m_side;
};

/// On success the producer takes the follower's place, where a residual is sure to be ready.
bool fuseFollower(Plan& plan, Operation& follower) {
    for (size_t side = 0; side < follower.inputs.size(); ++side) {
        const auto producer = soleProducer(plan, follower.inputs[side]);
        if (producer == plan.operations.end() || !Fusion(plan, *producer, follower, side).apply()) continue;
        follower = std::move(*producer);
        plan.operations.erase(producer);
        return true;
    }
    return false;
}

/// Moves a buffer to where a copy would put it, if all of it goes there and stays as fast to use.
bool relocateBuffer(Plan& plan, const View& from, const View& to) {
    if (from.type != to.type || from.buffer == to.buffer ||
        plan.buffers[from.buffer].storage != Storage::Activation)
        return false;
    // A gather keeps a stride among its parameters, so its source cannot move.
    if (std::ranges::any_of(plan.operations, [&](const Operation& operation) {
            return std::holds_alternative<Gather>(operation.parameters) &&
                   operation.inputs.front().buffer == from.buffer;
        }))
        return false;
    const auto packed = [](const View& view) { return view.rank() == 4 && isPacked(view.tensor()); };
    const std::vector<View*> views = viewsOf(plan, from.buffer);
    std::vector<View> moved;
    for (const View* view : views) {
        const std::optional<View> target = view->relocated(from, to);
        if (!target || (packed(*view) && !packed(*target))) return false;
        moved.push_back(*target);
    }
    for (size_t i = 0; i < views.size(); ++i) *views[i] = moved[i];
    return true;
}

bool haveSameElements(const View& a, const View& b) {
    return a.broadcast(a.shape) == b.broadcast(b.shape);  // which zeros the strides that lead nowhere
}

bool suitsAttention(const View& view) {
    return view.type == DataType::Float16 && view.rank() <= maxRank && hasGroupedRows(view.tensor()) &&
           view.shape.back() <= Attention::longestRow;
}

/// Turns the product `weights * values = output` into an Attention, if that is how its weights are made.
bool makeAttention(Plan& plan, Operation& mixing, const View& weights, const View& values,
                   const View& output) {
    const auto softmax = soleProducer(plan, weights);
    if (softmax == plan.operations.end() || !haveSameElements(softmax->output, weights)) return false;
    const auto* rowWise = std::get_if<RowWise>(&softmax->parameters);
    if (rowWise == nullptr || rowWise->function != RowFunction::Softmax) return false;
    const auto scoring = soleProducer(plan, softmax->inputs.front());
    if (scoring == plan.operations.end() || !haveSameElements(scoring->output, softmax->inputs.front()))
        return false;
    const auto* product = std::get_if<MatrixProduct>(&scoring->parameters);
    if (product == nullptr) return false;
    const std::vector inputs{scoring->inputs[0], scoring->inputs[1].withAxisLast(weights.rank() - 2), values};
    if (!std::ranges::all_of(inputs, suitsAttention)) return false;
    mixing = {mixing.name, Attention{product->scale}, inputs, output};
    return true;
}

}  // namespace

void fuseAttention(Plan& plan) {
    for (Operation& operation : plan.operations) {
        const auto* product = std::get_if<MatrixProduct>(&operation.parameters);
        if (product == nullptr || product->scale != 1) continue;
        const auto transposed = [](const View& view) { return view.withAxisLast(view.rank() - 2); };
        const std::vector<View>& inputs = operation.inputs;
        if (!makeAttention(plan, operation, inputs[0], inputs[1], operation.output))
            makeAttention(plan, operation, transposed(inputs[1]), transposed(inputs[0]),
                          transposed(operation.output));
    }
    removeDeadOperations(plan);
}

void removeDeadOperations(Plan& plan) {
    std::vector<bool> read(plan.buffers.size());
    for (const PlanPort& output : plan.outputs) read[output.view.buffer] = true;
    for (size_t index = plan.operations.size(); index-- > 0;) {
        if (!read[plan.operations[index].output.buffer]) continue;
        for (const View& input : plan.operations[index].inputs) read[input.buffer] = true;
    }
    std::erase_if(plan.operations,
                  [&](const Operation& operation) { return !read[operation.output.buffer]; });
}

void fuseIntoProducers(Plan& plan) {
    for (size_t index = 0; index < plan.operations.size();) {
        Operation& operation = plan.operations[index];
        if (!std::holds_alternative<Elementwise>(operation.parameters) || !fuseFollower(plan, operation))
            ++index;
    }
}

void removeCopies(Plan& plan) {
    for (auto operation = plan.operations.begin(); operation != plan.operations.end();) {
        const auto* elementwise = std::get_if<Elementwise>(&operation->parameters);
        const bool isCopy = elementwise != nullptr && elementwise->function == Function::Identity;
        if (isCopy && relocateBuffer(plan, View(operation->inputs.front()), View(operation->output)))
            operation = plan.operations.erase(operation);
        else
            ++operation;
    }
}

}  // namespace framemill::network

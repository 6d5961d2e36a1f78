#include "engine/models/compiler/layer_check.h"

#include <cmath>
#include <map>

#include "engine/base/errors.h"
#include "engine/base/os/machine.h"
#include "engine/models/compiler/interpreter.h"

namespace framemill::network {
namespace {

constexpr float leastHalf = 0x1p-24F;
constexpr double underflowThatMatters = 0.01;

int cores() {
    static const int usable = usableCores();
    return usable;
}

/// A plan's memory with twice the room for everything, and FP32 wherever the plan has FP16.
class FloatMemory {
public:
    explicit FloatMemory(const Plan& plan)
        : m_plan(plan), m_arena(2 * size_t(plan.arenaBytes)), m_constants(plan.packConstants()) {}

    Tensor bind(View view) {
        if (m_plan.isConstant(view)) return m_plan.bind(view, {.constants = m_constants.data()});
        const Buffer& buffer = m_plan.buffers[view.buffer];
        if (view.type == DataType::Float16) view.type = DataType::Float32;
        return view.tensor(m_arena.data() + 2 * buffer.offset, 2 * buffer.bytes);
    }

    void run(const Operation& operation) {
        Operands operands{.output = bind(operation.output)};
        for (const View& input : operation.inputs) operands.inputs[operands.inputCount++] = bind(input);
        execute(operation, operands, 0, {.roundsFactors = false, .threads = cores()});
    }

private:
    const Plan& m_plan;
    std::vector<std::byte> m_arena;
    std::vector<std::byte> m_constants;
};

LayerFault faultOf(float actual, float expected) {
    if (std::isnan(expected)) return LayerFault::NotANumberInFloat;
    if (std::isnan(actual)) return LayerFault::NotANumber;
    if (std::isinf(actual) && !std::isinf(expected)) return LayerFault::Overflow;
    return actual == 0 && expected != 0 && std::abs(expected) < leastHalf ? LayerFault::Underflow
                                                                          : LayerFault::None;
}

LayerComparison compare(const Tensor& actualTensor, const Tensor& expectedTensor) {
    const std::vector<float> actual = readElements<float>(actualTensor, 0),
                             expected = readElements<float>(expectedTensor, 0);
    LayerComparison result{.count = std::ssize(actual)};
    std::map<LayerFault, int64_t> faults;
    double squares = 0, squaredErrors = 0, lostSquares = 0;
    for (size_t i = 0; i < actual.size(); ++i) {
        const LayerFault fault = faultOf(actual[i], expected[i]);
        if (fault != LayerFault::None) ++faults[fault];
        if (!std::isfinite(expected[i])) continue;
        result.largest = std::max(result.largest, std::abs(expected[i]));
        if (!std::isfinite(actual[i])) continue;
        const double value = expected[i], error = actual[i] - value;
        squares += value * value;
        squaredErrors += error * error;
        if (fault == LayerFault::Underflow) lostSquares += value * value;
    }
    // The tail of every sigmoid and softmax underflows, to no effect.
    if (lostSquares <= squares * underflowThatMatters * underflowThatMatters)
        faults.erase(LayerFault::Underflow);
    for (const LayerFault fault :
         {LayerFault::Underflow, LayerFault::NotANumber, LayerFault::Overflow, LayerFault::NotANumberInFloat})
        if (faults.contains(fault)) std::tie(result.fault, result.faulty) = *faults.find(fault);
    result.difference = squaredErrors == 0 ? 0 : std::sqrt(squaredErrors / std::max(squares, squaredErrors));
    return result;
}

}  // namespace

LayerStepper stepThroughTwins(const Plan& plan) {
    return [&plan, constants = plan.packConstants()](size_t index, std::byte* arena) mutable {
        const Operation& operation = plan.operations[index];
        execute(operation, plan.bind(operation, {arena, 1, constants.data()}), 0, {.threads = cores()});
    };
}

NetworkComparison compareLayers(const Plan& plan, std::span<const float> image, const LayerStepper& stepper,
                                const std::stop_token& stop) {
    std::vector<std::byte> arena(size_t(plan.arenaBytes));
    const auto bind = [&](const View& view) { return plan.bind(view, {.arena = arena.data()}); };
    FloatMemory exact(plan);
    writeElements(bind(plan.inputs.at(0).view), image);
    writeElements(exact.bind(plan.inputs.at(0).view), image);

    NetworkComparison comparison;
    for (const Operation& operation : plan.operations) {
        if (stop.stop_requested()) throw Stopped();
        stepper(comparison.layers.size(), arena.data());
        const Tensor actual = bind(operation.output), expected = exact.bind(operation.output);
        if (actual.type == DataType::Int32)
            execute({}, {.inputs = {actual}, .inputCount = 1, .output = expected}, 0);
        else
            exact.run(operation);
        LayerComparison& layer = comparison.layers.emplace_back(compare(actual, expected));
        layer.name = operation.name;
        layer.description = describe(operation);
    }
    for (const auto& [name, view] : plan.outputs) {
        LayerComparison& output = comparison.outputs.emplace_back(compare(bind(view), exact.bind(view)));
        output.name = name;
        // Scores would count for nothing beside coordinates, so the part that differs most speaks for the
        // whole.
        for (size_t index = 0; index < plan.operations.size(); ++index)
            if (plan.operations[index].output.buffer == view.buffer)
                output.difference = std::max(output.difference, comparison.layers[index].difference);
        comparison.values.push_back(readElements<float>(bind(view), 0));
    }
    return comparison;
}

}  // namespace framemill::network

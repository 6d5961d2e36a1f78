// Operators that work element by element or row by row.

#include <algorithm>
#include <cfloat>
#include <cmath>
#include <numeric>

#include "engine/models/compiler/lowering.h"

namespace framemill::network {
namespace {

bool givesTruth(Function function) {
    return function == Function::Not || function == Function::IsNan ||
           (function >= Function::And && function <= Function::GreaterOrEqual);
}

void lowerUnary(Lowering& context, const Elementwise& operation) {
    const View input = context.input(0);
    const DataType type = givesTruth(operation.function) ? DataType::Int32 : context.typeLike(input);
    const Origin origin = context.origin(context.node().inputs[0]);
    if (origin.parts.empty()) return context.define(context.elementwise(operation, {input}, type));

    // Taken part by part, it can end the convolutions that make the parts.
    const View output = context.allocateLike(input, type, input.shape);
    int64_t start = 0;
    for (const std::string& name : origin.parts) {
        const View part = context.value(name);
        const View target = output.sliced(origin.axis, start, part.shape[origin.axis]);
        context.emit(operation, {part.broadcast(target.shape)}, target);
        start += part.shape[origin.axis];
    }
    context.define(output);
}

/// Folds from the left over any number of inputs.
void lowerBinary(Lowering& context, Function function) {
    View result = context.input(0);
    const DataType type = givesTruth(function) ? DataType::Int32 : context.typeLike(result);
    for (size_t next = 1; context.has(next); ++next)
        result = context.elementwise({function}, {result, context.input(next)}, type);
    context.define(result);
}

/// Exporters add masks of zeros where an image has no padding.
void lowerAdd(Lowering& context) {
    const View first = context.input(0);
    const View second = context.input(1);
    const bool addsNothing =
        !context.isConstant(first) && context.isConstant(second) &&
        broadcastShape(first.shape, second.shape) == first.shape &&
        std::ranges::all_of(context.floats(second), [](float value) { return value == 0; });
    if (addsNothing) return context.define(first);
    lowerBinary(context, Function::Add);
}

void lowerMul(Lowering& context) {
    lowerBinary(context, Function::Mul);
    const View first = context.input(0);
    const View second = context.input(1);
    if (context.isConstant(second) && second.count() == 1 && second.rank() <= first.rank())
        context.define(context.value(context.node().outputs[0]),
                       Origin{.unscaled = first, .factor = context.floats(second).front()});
}

void lowerMod(Lowering& context) {
    const bool truncates = context.node().attribute<int64_t>("fmod", 0) != 0;
    lowerBinary(context, truncates ? Function::FloatMod : Function::Mod);
}

void lowerWhere(Lowering& context) {
    const View chosen = context.input(1);
    context.define(context.elementwise({Function::Where}, {context.input(0), chosen, context.input(2)},
                                       context.typeLike(chosen)));
}

void lowerClip(Lowering& context) {
    const auto bound = [&](size_t input, const std::string& attribute, float fallback) {
        return context.has(input) ? context.floats(input).at(0)
                                  : context.node().attribute(attribute, fallback);
    };
    // Where the bounds are crossed, the upper one wins.
    const float high = bound(2, "max", INFINITY);
    lowerUnary(context, {Function::Clip, std::min(bound(1, "min", -INFINITY), high), high});
}

void lowerLeakyRelu(Lowering& context) {
    lowerUnary(context, {Function::LeakyRelu, context.node().attribute("alpha", 0.01F)});
}

void lowerHardSigmoid(Lowering& context) {
    lowerUnary(context, {Function::HardSigmoid, context.node().attribute("alpha", 0.2F),
                         context.node().attribute("beta", 0.5F)});
}

void lowerGelu(Lowering& context) {
    const bool exact = context.node().attribute<std::string>("approximate", "none") == "none";
    lowerUnary(context, {exact ? Function::Gelu : Function::GeluTanh});
}

/// The compiler chooses the width of floats itself, so only a change of kind does anything.
void lowerCast(Lowering& context) {
    using enum onnx::ElementType;
    const View input = context.input(0);
    const auto target = static_cast<onnx::ElementType>(context.node().attribute<int64_t>("to", 0));
    if (target == Bool) {
        const View negated = context.elementwise({Function::Not}, {input}, DataType::Int32);
        return context.define(context.elementwise({Function::Not}, {negated}, DataType::Int32));
    }
    const bool toInteger = target == Int32 || target == Int64;
    require(toInteger || target == Float16 || target == Float32 || target == Float64,
            "the element type is unusual");
    if (toInteger == (input.type == DataType::Int32)) return context.define(input);
    context.define(context.elementwise({}, {input}, toInteger ? DataType::Int32 : DataType::Float32));
}

void lowerBatchNormalization(Lowering& context) {
    const View input = context.input(0);
    std::vector<float> scales = context.floats(1);
    std::vector<float> shifts = context.floats(2);
    const std::vector<float> means = context.floats(3);
    const std::vector<float> variances = context.floats(4);
    require(shifts.size() == scales.size(), "the shapes do not agree");
    for (size_t i = 0; i < scales.size(); ++i) {
        scales[i] /= std::sqrt(variances.at(i) + context.node().attribute("epsilon", 1e-5F));
        shifts[i] -= means.at(i) * scales[i];
    }
    Shape shape(input.rank(), 1);
    shape.at(ChannelAxis) = std::ssize(scales);
    const DataType type = context.floatType();
    const View scaled = context.elementwise({Function::Mul}, {input, context.constant(scales, shape)}, type);
    context.define(context.elementwise({Function::Add}, {scaled, context.constant(shifts, shape)}, type));
}

/// The view with the axes from `first` on made into one.
View asRows(Lowering& context, const View& view, size_t first) {
    Shape shape(view.shape.begin(), view.shape.begin() + static_cast<ptrdiff_t>(first));
    shape.push_back(view.count() / std::max<int64_t>(elementCount(shape), 1));
    return context.reshape(view, shape);
}

void lowerAlongAxis(Lowering& context, RowFunction function, const View& input, size_t axis) {
    const View output = context.allocateLike(input, context.typeLike(input), input.shape);
    context.emit(RowWise{function}, {input.withAxisLast(axis)}, output.withAxisLast(axis));
    context.define(context.reshape(output, context.input(0).shape));
}

void lowerSoftmax(Lowering& context, RowFunction function) {
    const View input = context.input(0);
    const bool singleAxis = context.operatorSet() >= 13;  // before, all axes from it on
    const size_t axis =
        resolveAxis(context.node().attribute<int64_t>("axis", singleAxis ? -1 : 1), input.rank());
    lowerAlongAxis(context, function, singleAxis ? input : asRows(context, input, axis), axis);
}

void lowerCumulativeSum(Lowering& context) {
    require(context.node().attribute<int64_t>("exclusive", 0) == 0 &&
                context.node().attribute<int64_t>("reverse", 0) == 0,
            "only an inclusive, forward sum is supported");
    const View input = context.input(0);
    lowerAlongAxis(context, RowFunction::CumulativeSum, input,
                   resolveAxis(context.integers(1).at(0), input.rank()));
}

void lowerLayerNormalization(Lowering& context) {
    const View input = context.input(0);
    const size_t axis = resolveAxis(context.node().attribute<int64_t>("axis", -1), input.rank());
    std::vector<View> inputs{input, context.input(1),
                             context.has(2) ? context.input(2) : context.constant({0.F}, {})};
    for (View& view : inputs) view = asRows(context, view.broadcast(input.shape), axis);
    const View output = context.allocate(context.floatType(), inputs.front().shape);
    context.emit(RowWise{RowFunction::LayerNormalization, context.node().attribute("epsilon", 1e-5F)}, inputs,
                 output);
    context.define(context.reshape(output, input.shape));
}

void lowerExpectation(Lowering& context) {
    const View input = context.input(0);
    const View weights = context.input(1).broadcast(input.shape);
    Shape shape = input.shape;
    shape.at(ChannelAxis) = 1;
    const View output = context.allocate(context.floatType(), shape);
    context.emit(RowWise{RowFunction::Expectation},
                 {input.withAxisLast(ChannelAxis), weights.withAxisLast(ChannelAxis)},
                 output.withAxisLast(ChannelAxis));
    context.define(output);
}

/// Takes rows, and gives one number for each.
using Reducer = std::function<View(Lowering&, const View&)>;

View reduceRows(Lowering& context, RowFunction function, const View& rows, DataType type) {
    Shape results = rows.shape;
    results.back() = 1;
    View output = context.allocate(type, results);
    context.emit(RowWise{function}, {rows}, output);
    return output;
}

Reducer by(RowFunction function) {
    return [function](Lowering& context, const View& rows) {
        return reduceRows(context, function, rows,
                          function == RowFunction::ArgMax ? DataType::Int32 : context.typeLike(rows));
    };
}

View logSumExp(Lowering& context, const View& rows) {
    constexpr DataType exact = DataType::Float32;
    // Kept finite, so that a row of infinities gives its infinity and not NaN.
    const View top = context.elementwise({Function::Clip, -FLT_MAX, FLT_MAX},
                                         {reduceRows(context, RowFunction::Max, rows, exact)}, exact);
    const View terms = context.elementwise({Function::Exp},
                                           {context.elementwise({Function::Sub}, {rows, top}, exact)}, exact);
    const View rest =
        context.elementwise({Function::Log}, {reduceRows(context, RowFunction::Sum, terms, exact)}, exact);
    return context.elementwise({Function::Add}, {top, rest}, context.floatType());
}

void reduce(Lowering& context, const Reducer& reducer, const Shape& axes) {
    const View input = context.input(0);
    std::vector<bool> reduced(input.rank(), axes.empty());
    for (const int64_t axis : axes) reduced[resolveAxis(axis, input.rank())] = true;
    const bool keepsAxes = context.node().attribute<int64_t>("keepdims", 1) != 0;

    std::vector<size_t> order;
    Shape shape;
    for (size_t axis = 0; axis < input.rank(); ++axis) {
        if (!reduced[axis]) order.push_back(axis);
        if (!reduced[axis] || keepsAxes) shape.push_back(reduced[axis] ? 1 : input.shape[axis]);
    }
    const size_t kept = order.size();
    for (size_t axis = 0; axis < input.rank(); ++axis)
        if (reduced[axis]) order.push_back(axis);

    const View rows = asRows(context, input.transposed(order), kept);
    context.define(context.reshape(reducer(context, rows), shape));
}

void lowerReduction(Lowering& context, const Reducer& reducer) {
    const Shape axes = context.integers(1, "axes");
    require(!axes.empty() || context.node().attribute<int64_t>("noop_with_empty_axes", 0) == 0,
            "it reduces no axis");
    reduce(context, reducer, axes);
}

void lowerGlobalPool(Lowering& context, RowFunction function) {
    require(context.input(0).rank() == 4, "its input is not a feature map");
    reduce(context, by(function), {RowAxis, ColumnAxis});
}

void lowerArgMax(Lowering& context) {
    require(context.node().attribute<int64_t>("select_last_index", 0) == 0,
            "only the first of equal maxima can be selected");
    reduce(context, by(RowFunction::ArgMax), {context.node().attribute<int64_t>("axis", 0)});
}

template <class Choice>
void addRules(Rules& rules, void (*lower)(Lowering&, Choice),
              std::initializer_list<std::pair<const char*, std::decay_t<Choice>>> choices) {
    for (const auto& [name, choice] : choices)
        rules[name] = [lower, choice](Lowering& context) { lower(context, choice); };
}

}  // namespace

Rules arithmeticRules() {
    using enum Function;
    Rules rules{{"Add", lowerAdd},
                {"ArgMax", lowerArgMax},
                {"BatchNormalization", lowerBatchNormalization},
                {"Cast", lowerCast},
                {"Clip", lowerClip},
                {"CumSum", lowerCumulativeSum},
                {"Gelu", lowerGelu},
                {"HardSigmoid", lowerHardSigmoid},
                {"LayerNormalization", lowerLayerNormalization},
                {"LeakyRelu", lowerLeakyRelu},
                {"Mod", lowerMod},
                {"Mul", lowerMul},
                {"Where", lowerWhere},
                {"framemill.Expectation", lowerExpectation}};
    // clang-format off
    addRules(rules, lowerUnary, {
        {"Abs", {Abs}}, {"Ceil", {Ceil}}, {"Cos", {Cos}}, {"Erf", {Erf}}, {"Exp", {Exp}},
        {"Floor", {Floor}}, {"HardSwish", {HardSwish}}, {"IsNaN", {IsNan}}, {"Log", {Log}},
        {"Neg", {Neg}}, {"Not", {Not}}, {"Reciprocal", {Reciprocal}}, {"Relu", {Clip, 0, INFINITY}},
        {"Round", {Round}}, {"Sigmoid", {Sigmoid}}, {"Sin", {Sin}}, {"Softplus", {Softplus}},
        {"Sqrt", {Sqrt}}, {"Tanh", {Tanh}}, {"framemill.Silu", {Silu}}});
    addRules(rules, lowerBinary, {
         {"And", And}, {"Div", Div}, {"Equal", Equal}, {"Greater", Greater},
        {"GreaterOrEqual", GreaterOrEqual}, {"Less", Less}, {"LessOrEqual", LessOrEqual},
        {"Max", Max}, {"Min", Min},  {"Or", Or}, {"Pow", Pow}, {"Sub", Sub},
        {"Sum", Add}, {"Xor", Xor}});
    addRules(rules, lowerReduction, {
        {"ReduceL2", by(RowFunction::Norm)}, {"ReduceMax", by(RowFunction::Max)},
        {"ReduceMean", by(RowFunction::Mean)}, {"ReduceMin", by(RowFunction::Min)},
        {"ReduceProd", by(RowFunction::Product)}, {"ReduceSum", by(RowFunction::Sum)},
        {"ReduceLogSumExp", logSumExp}});
    addRules(rules, lowerGlobalPool, {
        {"GlobalAveragePool", RowFunction::Mean}, {"GlobalMaxPool", RowFunction::Max}});
    addRules(rules, lowerSoftmax, {
        {"LogSoftmax", RowFunction::LogSoftmax}, {"Softmax", RowFunction::Softmax}});
    // clang-format on
    return rules;
}

}  // namespace framemill::network

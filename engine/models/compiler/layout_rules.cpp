// Operators that only choose, repeat or rearrange elements. Most of them become views.

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/models/compiler/lowering.h"

namespace framemill::network {
namespace {

size_t axisOf(const Lowering& context, const View& view, int64_t fallback) {
    return resolveAxis(context.node().attribute("axis", fallback), view.rank());
}

Shape part(const Shape& shape, size_t begin, size_t end) {
    return {shape.begin() + static_cast<ptrdiff_t>(begin), shape.begin() + static_cast<ptrdiff_t>(end)};
}

Shape joined(std::initializer_list<Shape> parts) {
    Shape whole;
    for (const Shape& shape : parts) whole.insert(whole.end(), shape.begin(), shape.end());
    return whole;
}

void lowerIdentity(Lowering& context) {
    context.define(context.input(0));
}

void lowerShape(Lowering& context) {
    const Shape shape = context.input(0).shape;
    const auto bound = [&](const std::string& name, int64_t fallback) {
        const int64_t axis = context.node().attribute(name, fallback);
        return static_cast<size_t>(
            std::clamp<int64_t>(axis < 0 ? axis + std::ssize(shape) : axis, 0, std::ssize(shape)));
    };
    const size_t start = bound("start", 0);
    const Shape chosen = part(shape, start, std::max(start, bound("end", std::ssize(shape))));
    context.define(context.integerConstant(chosen, {std::ssize(chosen)}));
}

void lowerConstantOfShape(Lowering& context) {
    const onnx::Tensor zero{onnx::ElementType::Float32, {}, std::string(sizeof(float), '\0')};
    const View value = context.constant(context.node().attribute("value", zero));
    context.define(context.reshape(value, {}).broadcast(context.integers(0)));
}

void lowerRange(Lowering& context) {
    const float start = context.floats(0).at(0);
    const float step = context.floats(2).at(0);
    const float steps = std::ceil((context.floats(1).at(0) - start) / step);
    require(std::abs(steps) < static_cast<float>(1 << 24), "the range is too long");
    context.requireRoomFor(static_cast<int64_t>(steps));
    std::vector<float> values(static_cast<size_t>(std::max(steps, 0.F)));
    for (size_t i = 0; i < values.size(); ++i) values[i] = start + static_cast<float>(i) * step;
    const View range = context.constant(values, {std::ssize(values)});
    context.define(context.elementwise({}, {range}, context.input(0).type));
}

void lowerReshape(Lowering& context) {
    const View input = context.input(0);
    Shape shape = context.integers(1);
    if (context.node().attribute<int64_t>("allowzero", 0) == 0) {
        for (size_t axis = 0; axis < shape.size(); ++axis)
            if (shape[axis] == 0) shape[axis] = input.shape.at(axis);
    }
    if (const auto open = std::ranges::find(shape, -1); open != shape.end()) {
        *open = 1;
        *open = input.count() / std::max<int64_t>(elementCount(shape), 1);
    }
    context.define(context.reshape(input, shape));
}

void lowerFlatten(Lowering& context) {
    const View input = context.input(0);
    const auto axis = context.node().attribute<int64_t>("axis", 1);
    const size_t split = resolveAxis(axis, input.rank() + (axis < 0 ? 0 : 1));
    context.define(context.reshape(input, {elementCount(part(input.shape, 0, split)),
                                           elementCount(part(input.shape, split, input.rank()))}));
}

void lowerSqueeze(Lowering& context) {
    const View input = context.input(0);
    const Shape axes = context.integers(1, "axes");
    Shape shape = input.shape;
    for (const int64_t axis : axes) shape[resolveAxis(axis, input.rank())] = -1;
    std::erase(shape, axes.empty() ? 1 : -1);
    context.define(context.reshape(input, shape));
}

void lowerUnsqueeze(Lowering& context) {
    const View input = context.input(0);
    const Shape axes = context.integers(1, "axes");
    Shape shape(input.rank() + axes.size(), -1);
    for (const int64_t axis : axes) shape[resolveAxis(axis, shape.size())] = 1;
    size_t next = 0;
    for (int64_t& extent : shape)
        if (extent < 0) extent = input.shape.at(next++);
    context.define(context.reshape(input, shape));
}

void lowerTranspose(Lowering& context) {
    const View input = context.input(0);
    const Shape given = context.node().attribute("perm", Shape{});
    std::vector<size_t> order(input.rank());
    for (size_t axis = 0; axis < order.size(); ++axis)
        order[axis] = given.empty() ? order.size() - 1 - axis : resolveAxis(given.at(axis), order.size());
    context.define(input.transposed(order));
}

void lowerExpand(Lowering& context) {
    const View input = context.input(0);
    context.define(input.broadcast(broadcastShape(input.shape, context.integers(1))));
}

void lowerTile(Lowering& context) {
    const View input = context.input(0);
    const Shape repeats = context.integers(1);
    View repeated{input.buffer, input.type, input.offset, {}, {}};
    Shape shape;
    for (size_t axis = 0; axis < input.rank(); ++axis) {
        repeated.shape.insert(repeated.shape.end(), {repeats.at(axis), input.shape[axis]});
        repeated.strides.insert(repeated.strides.end(), {0, input.strides[axis]});
        shape.push_back(repeats[axis] * input.shape[axis]);
    }
    context.define(context.reshape(repeated, shape));
}

void lowerSlice(Lowering& context) {
    View view = context.input(0);
    const Shape starts = context.integers(1, "starts");
    const Shape ends = context.integers(2, "ends");
    const Shape axes = context.integers(3, "axes");
    const Shape steps = context.integers(4, "steps");
    for (size_t i = 0; i < starts.size(); ++i) {
        const size_t axis = resolveAxis(axes.empty() ? static_cast<int64_t>(i) : axes.at(i), view.rank());
        const int64_t extent = view.shape[axis];
        const int64_t step = steps.empty() ? 1 : steps.at(i);
        require(step != 0, "a step is zero");
        const int64_t last = step > 0 ? extent : extent - 1;
        const auto bound = [&](int64_t index, int64_t first) {
            return std::min(std::max(index < 0 ? index + extent : index, first), last);
        };
        const int64_t start = bound(starts[i], 0);
        const int64_t span = bound(ends.at(i), step > 0 ? 0 : -1) - start;
        const int64_t count = (span + step + (step > 0 ? -1 : 1)) / step;
        view = view.sliced(axis, start, std::max<int64_t>(count, 0), count > 1 ? step : 1);
    }
    context.define(view);
}

void lowerSplit(Lowering& context) {
    const View input = context.input(0);
    const size_t axis = axisOf(context, input, 0);
    const Shape sizes = context.integers(1, "split");
    const int64_t total = input.shape[axis];
    const int64_t parts = std::ssize(context.node().outputs);
    int64_t start = 0;
    for (size_t output = 0; output < context.node().outputs.size(); ++output) {
        const int64_t size =
            sizes.empty() ? std::min((total + parts - 1) / parts, total - start) : sizes.at(output);
        context.define(input.sliced(axis, start, size), output);
        start += size;
    }
}

View concatenate(Lowering& context, const std::vector<View>& parts, size_t axis, DataType type) {
    Shape shape = parts.at(0).shape;
    shape[axis] = 0;
    for (const View& view : parts) shape[axis] += view.shape.at(axis);
    View whole = context.allocateMap(type, shape);
    int64_t start = 0;
    for (const View& view : parts) {
        const View place = whole.sliced(axis, start, view.shape[axis]);
        require(view.shape == place.shape || view.count() + place.count() == 0, "the shapes do not agree");
        context.copy(view, place);
        start += view.shape[axis];
    }
    return whole;
}

void lowerConcat(Lowering& context) {
    std::vector<View> parts;
    for (const std::string& name : context.node().inputs) parts.push_back(context.value(name));
    const size_t axis = axisOf(context, parts.at(0), 0);
    context.define(concatenate(context, parts, axis, context.typeLike(parts.front())),
                   Origin{.parts = context.node().inputs, .axis = axis});
}

void lowerPad(Lowering& context) {
    require(context.node().attribute<std::string>("mode", "constant") == "constant" && !context.has(3),
            "only padding with a constant, given for all axes, is supported");
    View view = context.input(0);
    const Shape pads = context.integers(1, "pads");
    const View filler = context.has(2) ? context.reshape(context.input(2), {})
                                       : context.constant({context.node().attribute("value", 0.F)}, {});
    for (size_t axis = 0; axis < view.rank(); ++axis) {
        const auto margin = [&](int64_t extent) {
            Shape shape = view.shape;
            shape[axis] = extent;
            return filler.broadcast(shape);
        };
        const int64_t before = pads.at(axis);
        const int64_t after = pads.at(axis + view.rank());
        require(before >= 0 && after >= 0, "a margin is negative");
        if (before + after > 0)
            view = concatenate(context, {margin(before), view, margin(after)}, axis, context.typeLike(view));
    }
    context.define(view);
}

void lowerGather(Lowering& context) {
    const View data = context.input(0);
    const View indices = context.input(1);
    const size_t axis = axisOf(context, data, 0);
    const Shape outer = part(data.shape, 0, axis);
    const Shape inner = part(data.shape, axis + 1, data.rank());
    const Shape shape = joined({outer, indices.shape, inner});
    if (context.isConstant(indices) && indices.count() == 1) {
        const int64_t index = context.integers(1).front();
        const View chosen = data.sliced(axis, index < 0 ? index + data.shape[axis] : index, 1);
        return context.define(context.reshape(chosen, shape));
    }
    const View rows =
        context.reshape(data.sliced(axis, 0, 1), joined({outer, Shape(indices.rank(), 1), inner}));
    const View choices = context.reshape(indices, joined({indices.shape, Shape(inner.size(), 1)}));
    const View output = context.allocate(context.typeLike(data), shape);
    context.emit(Gather{static_cast<int>(data.shape[axis]), static_cast<int>(data.strides[axis])},
                 {rows.broadcast(shape), choices.broadcast(shape)}, output);
    context.define(output);
}

View gatherElements(Lowering& context, const View& data, const View& indices, size_t axis) {
    View rows = data;
    for (size_t i = 0; i < data.rank(); ++i) rows = rows.sliced(i, 0, i == axis ? 1 : indices.shape.at(i));
    View output = context.allocate(context.typeLike(data), indices.shape);
    context.emit(Gather{static_cast<int>(data.shape[axis]), static_cast<int>(data.strides[axis])},
                 {rows.broadcast(indices.shape), indices}, output);
    return output;
}

void lowerGatherElements(Lowering& context) {
    const View data = context.input(0);
    context.define(gatherElements(context, data, context.input(1), axisOf(context, data, 0)));
}

/// Where the indices are constant, it is a gather from the data followed by the updates.
void lowerScatter(Lowering& context) {
    require(context.node().attribute<std::string>("reduction", "none") == "none", "it has a reduction");
    const View data = context.input(0);
    const View updates = context.input(2);
    const Shape indices = context.integers(1);
    const auto depth = static_cast<size_t>(context.input(1).shape.at(context.input(1).rank() - 1));
    require(depth > 0 && depth <= data.rank(), "the shapes do not agree");
    const int64_t run = elementCount(part(data.shape, depth, data.rank()));
    context.requireRoomFor(4 * data.count());
    Shape sources(data.count());
    std::iota(sources.begin(), sources.end(), 0);
    for (size_t update = 0; update < indices.size() / depth; ++update) {
        int64_t place = 0;
        for (size_t axis = 0; axis < depth; ++axis)
            place = place * data.shape[axis] + resolveAxis(indices[update * depth + axis], data.shape[axis]);
        std::iota(sources.begin() + place * run, sources.begin() + (place + 1) * run,
                  data.count() + update * run);
    }
    const View all = concatenate(
        context, {context.reshape(data, {data.count()}), context.reshape(updates, {updates.count()})}, 0,
        context.typeLike(data));
    const View chosen = gatherElements(context, all, context.integerConstant(sources, {data.count()}), 0);
    context.define(context.reshape(chosen, data.shape));
}

void lowerTopK(Lowering& context) {
    const View input = context.input(0);
    const size_t axis = axisOf(context, input, -1);
    Shape shape = input.shape;
    shape[axis] = context.integers(1).at(0);
    require(shape[axis] <= std::min<int64_t>(input.shape[axis], TopK::limit), "k is too large");
    const bool largest = context.node().attribute<int64_t>("largest", 1) != 0;
    const View keys = largest ? input : context.elementwise({Function::Neg}, {input}, input.type);
    const View indices = context.allocate(DataType::Int32, shape);
    context.emit(TopK{}, {keys.withAxisLast(axis)}, indices.withAxisLast(axis));
    context.define(gatherElements(context, input, indices, axis), 0);
    context.define(indices, 1);
}

}  // namespace

Rules layoutRules() {
    return {{"Concat", lowerConcat},
            {"ConstantOfShape", lowerConstantOfShape},
            {"Dropout", lowerIdentity},
            {"Expand", lowerExpand},
            {"Flatten", lowerFlatten},
            {"Gather", lowerGather},
            {"GatherElements", lowerGatherElements},
            {"Identity", lowerIdentity},
            {"Pad", lowerPad},
            {"Range", lowerRange},
            {"Reshape", lowerReshape},
            {"ScatterND", lowerScatter},
            {"Shape", lowerShape},
            {"Slice", lowerSlice},
            {"Split", lowerSplit},
            {"Squeeze", lowerSqueeze},
            {"Tile", lowerTile},
            {"TopK", lowerTopK},
            {"Transpose", lowerTranspose},
            {"Unsqueeze", lowerUnsqueeze}};
}

}  // namespace framemill::network

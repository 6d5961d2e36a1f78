#include "engine/models/compiler/fixed_batch.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "engine/base/text.h"
#include "engine/models/compiler/lowering.h"

namespace framemill::network {
namespace {

using onnx::Node;

void requireImagesApart(bool condition) {
    require(condition, "it mixes the images of a fixed batch. Export the model for a batch of 1");
}

bool isAmong(const std::string& type, std::initializer_list<std::string_view> types) {
    return std::ranges::count(types, type) > 0;
}

/// Whether its inputs correspond axis by axis, counted from the last.
bool alignsItsInputs(const std::string& type) {
    return isAmong(type, {"Add",        "And",     "Concat",
                          "Div",        "Equal",   "GatherElements",
                          "Gemm",       "Greater", "GreaterOrEqual",
                          "GridSample", "Less",    "LessOrEqual",
                          "MatMul",     "Max",     "Min",
                          "Mod",        "Mul",     "Or",
                          "Pow",        "Sub",     "Sum",
                          "Where",      "Xor"});
}

bool reduces(const std::string& type) {
    return type.starts_with("Reduce") || type == "ArgMax";
}

/// The axes of its first input along which a node of one operand combines elements.
std::set<size_t> combinedAxes(Lowering& context) {
    const Node& node = context.node();
    const size_t rank = context.input(0).rank();
    const auto from = [&](int64_t first) {
        Shape axes(rank - resolveAxis(first, rank));
        std::iota(axes.begin(), axes.end(), -std::ssize(axes));
        return axes;
    };
    const auto axis = [&](int64_t fallback) { return node.attribute("axis", fallback); };
    Shape axes;
    if (node.type.starts_with("Reduce")) {
        axes = context.integers(1, "axes");
        if (axes.empty()) axes = from(0);
    } else if (node.type.ends_with("Softmax")) {
        axes = context.operatorSet() >= 13 ? Shape{axis(-1)} : from(axis(1));
    } else if (node.type == "ArgMax" || node.type == "TopK") {
        axes = {axis(node.type == "TopK" ? -1 : 0)};
    } else if (node.type == "LayerNormalization") {
        axes = from(axis(-1));
    } else if (node.type == "CumSum") {
        axes = context.integers(1);
    } else if (node.type.ends_with("Pool") || node.type == "Resize") {
        axes = from(RowAxis);
    } else if (node.type.starts_with("Conv") ||
               isAmong(node.type, {"BatchNormalization", "framemill.Expectation"})) {
        axes = from(ChannelAxis);
    }
    std::set<size_t> resolved;
    for (const int64_t each : axes) resolved.insert(resolveAxis(each, rank));
    return resolved;
}

}  // namespace

FixedBatch::FixedBatch(int64_t images, const std::string& input) : m_images(images), m_places{{input, {}}} {}

void FixedBatch::lower(Lowering& context, const Node& node) {
    const auto isNarrow = [&](const std::string& name) { return m_places.contains(name); };
    if (std::ranges::none_of(node.inputs, isNarrow)) return context.apply(node);
    const auto first = [&] {
        requireImagesApart(isNarrow(node.inputs.front()));
        return m_places.at(node.inputs.front());
    };
    if (node.type == "Shape") return void(lowerInFull(context, node, first()));

    Place place;
    if (isAmong(node.type, {"Reshape", "Flatten", "Squeeze", "Unsqueeze"}))
        place = lowerReshaping(context, node, first());
    else if (node.type == "Expand")
        place = lowerExpansion(context, node, first());
    else if (alignsItsInputs(node.type))
        place = lowerAligned(context, node);
    else if (node.type == "Gather")
        place = lowerGather(context, node);
    else if (node.type == "ScatterND")
        place = lowerScatter(context, node);
    else if (node.type == "Einsum")
        place = lowerEinsum(context, node);
    else
        place = lowerUnary(context, node, first());
    for (const std::string& output : node.outputs) m_places[output] = place;
}

std::optional<FixedBatch::Place> FixedBatch::placeOf(const Node& node, size_t input) const {
    const auto found = m_places.find(node.inputs.at(input));
    return found == m_places.end() ? std::nullopt : std::optional(found->second);
}

void FixedBatch::narrow(Lowering& context, Node& node, size_t input, Place place) const {
    if (const std::optional<Place> own = placeOf(node, input)) return requireImagesApart(own == place);
    const View whole = context.value(node.inputs[input]);
    Shape shape = whole.shape;
    if (shape.at(place.axis) == 1) return;
    requireImagesApart(shape[place.axis] % (m_images * place.inner) == 0);
    shape[place.axis] /= m_images;
    Shape parted = shape;
    parted[place.axis] /= place.inner;
    parted.insert(parted.begin() + static_cast<ptrdiff_t>(place.axis) + 1, {m_images, place.inner});
    const View part = context.reshape(whole, parted).sliced(place.axis + 1, 0, 1);
    node.inputs[input] = context.nameOf(context.reshape(part, shape));
}

View FixedBatch::lowerInFull(Lowering& context, Node node, Place place) const {
    View hollow = context.input(0);
    hollow.shape.at(place.axis) *= m_images;
    std::ranges::fill(hollow.strides, 0);
    node.inputs.front() = context.nameOf(hollow);
    context.apply(node);
    return context.value(node.outputs.at(0));
}

/// In row-major order, as many elements lie inside the batch afterwards as did before.
FixedBatch::Place FixedBatch::lowerReshaping(Lowering& context, const Node& node, Place place) const {
    const View input = context.input(0);
    int64_t inner = place.inner;
    for (size_t axis = place.axis + 1; axis < input.rank(); ++axis) inner *= input.shape[axis];
    Shape shape = lowerInFull(context, node, place).shape;
    require(input.count() > 0, "an input is empty");
    size_t axis = shape.size() - 1;
    for (; inner % shape[axis] == 0; --axis) inner /= shape[axis];
    requireImagesApart(shape[axis] % (inner * m_images) == 0);
    shape[axis] /= m_images;
    context.define(context.reshape(input, shape));
    return {axis, inner};
}

FixedBatch::Place FixedBatch::lowerExpansion(Lowering& context, const Node& node, Place place) const {
    const View input = context.input(0);
    Shape shape = lowerInFull(context, node, place).shape;
    place.axis += shape.size() - input.rank();
    shape[place.axis] /= m_images;
    context.define(input.broadcast(shape));
    return place;
}

FixedBatch::Place FixedBatch::lowerUnary(Lowering& context, Node node, Place place) const {
    const int64_t extent = context.input(0).shape.at(place.axis);
    const std::set<size_t> combined = combinedAxes(context);
    requireImagesApart(!combined.contains(place.axis));
    if (node.type == "Resize" && context.has(3)) {
        Shape sizes = context.integers(3);
        sizes.at(place.axis) /= m_images;
        node.inputs[3] = context.nameOf(context.integerConstant(sizes, {std::ssize(sizes)}));
    }
    // Only in full does it show whether a slice takes all the images.
    if (node.type == "Slice")
        requireImagesApart(lowerInFull(context, node, place).shape[place.axis] == extent * m_images);
    context.apply(node);

    if (reduces(node.type) && node.attribute<int64_t>("keepdims", 1) == 0) {
        place.axis -= static_cast<size_t>(std::distance(combined.begin(), combined.lower_bound(place.axis)));
    } else if (node.type == "Transpose") {
        const size_t rank = context.input(0).rank();
        const Shape order = node.attribute("perm", Shape{});
        const auto moved =
            std::ranges::find(order, place.axis, [&](int64_t a) { return resolveAxis(a, rank); });
        place.axis = order.empty() ? rank - 1 - place.axis : static_cast<size_t>(moved - order.begin());
    }
    requireImagesApart(context.value(node.outputs.at(0)).shape.at(place.axis) == extent);
    return place;
}

FixedBatch::Place FixedBatch::lowerAligned(Lowering& context, Node node) const {
    const auto leader = static_cast<size_t>(
        std::ranges::find_if(node.inputs, [&](const std::string& name) { return m_places.contains(name); }) -
        node.inputs.begin());
    const Place place = m_places.at(node.inputs[leader]);
    const size_t fromEnd = context.input(leader).rank() - place.axis;
    // The images may be among the rows of a product, and then the second factor has nothing of them.
    const bool isInMatrix = isAmong(node.type, {"MatMul", "Gemm"}) && fromEnd <= 2;
    if (isInMatrix)
        requireImagesApart(leader == 0 && fromEnd == 2 && !placeOf(node, 1) &&
                           node.attribute<int64_t>("transA", 0) == 0);
    if (isAmong(node.type, {"Concat", "GatherElements"}))
        requireImagesApart(resolveAxis(node.attribute<int64_t>("axis", 0), place.axis + fromEnd) !=
                           place.axis);
    if (node.type == "GridSample") requireImagesApart(place.axis == 0);

    for (size_t input = 0; input < node.inputs.size(); ++input) {
        if (!context.has(input) || (isInMatrix && input == 1)) continue;
        if (const size_t rank = context.input(input).rank(); rank >= fromEnd)
            narrow(context, node, input, {rank - fromEnd, place.inner});
        else
            requireImagesApart(!placeOf(node, input));
    }
    context.apply(node);
    const bool losesLastAxis = node.type == "MatMul" && context.input(1).rank() == 1;
    return {context.value(node.outputs.at(0)).rank() + (losesLastAxis ? 1 : 0) - fromEnd, place.inner};
}

FixedBatch::Place FixedBatch::lowerGather(Lowering& context, const Node& node) const {
    const View data = context.input(0);
    const size_t axis = resolveAxis(node.attribute<int64_t>("axis", 0), data.rank());
    const std::optional<Place> inData = placeOf(node, 0), inIndices = placeOf(node, 1);
    // Where each image picks from the rows of all, the first one's own rows keep their numbers.
    if (inData)
        requireImagesApart(inIndices ? inData == Place{axis, data.shape[axis]} : inData->axis != axis);
    context.apply(node);
    if (inIndices) return {axis + inIndices->axis, inIndices->inner};
    Place place = m_places.at(node.inputs[0]);
    if (place.axis > axis) place.axis = place.axis + context.input(1).rank() - 1;
    return place;
}

/// An assignment to a slice: the indices and the updates both begin with the batch.
FixedBatch::Place FixedBatch::lowerScatter(Lowering& context, Node node) const {
    requireImagesApart(context.input(1).rank() > 1 && context.input(1).shape[0] == m_images);
    for (size_t input = 0; input < 3; ++input) narrow(context, node, input, {});
    context.apply(node);
    return {};
}

FixedBatch::Place FixedBatch::lowerEinsum(Lowering& context, Node node) const {
    auto equation = node.attribute<std::string>("equation", "");
    std::erase(equation, ' ');
    const size_t arrow = equation.find("->");
    const std::vector<std::string> factors = split(equation.substr(0, arrow), ',');
    const size_t leader = placeOf(node, 0) ? 0 : 1;
    const Place place = m_places.at(node.inputs.at(leader));
    const char letter = factors.at(leader).at(place.axis);
    const size_t inResult = equation.find(letter, arrow), inOther = factors.at(1 - leader).find(letter);
    requireImagesApart(inResult != std::string::npos &&
                       (inOther != std::string::npos || !placeOf(node, 1 - leader)));
    if (inOther != std::string::npos) narrow(context, node, 1 - leader, {inOther, place.inner});
    context.apply(node);
    return {inResult - arrow - 2, place.inner};
}

}  // namespace framemill::network

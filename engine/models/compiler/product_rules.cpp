// MatMul, Gemm and Einsum.

#include <algorithm>
#include <array>

#include "engine/models/compiler/lowering.h"

namespace framemill::network {
namespace {

/// Rows of features, [rows, features], as a feature map that is one pixel high.
View asMap(Lowering& context, const View& rows) {
    return context.reshape(rows.withAxisLast(0), {1, rows.shape[1], 1, rows.shape[0]});
}

/// A product with constant weights, [K,N], is a 1x1 convolution over the rows.
View multiplyByWeights(Lowering& context, const View& input, const View& weights) {
    const int64_t depth = weights.shape[0];
    const int64_t features = weights.shape[1];
    require(input.rank() > 0 && input.shape.back() == depth && depth > 0, "the shapes do not agree");
    const int64_t rows = input.count() / depth;
    const View source = context.packed(asMap(context, context.reshape(input, {rows, depth})));
    const View output = context.allocate(context.floatType(), {rows, features});
    context.emit(Convolution{}, {source}, asMap(context, output), context.floats(weights.withAxisLast(0)),
                 std::vector<float>(static_cast<size_t>(features)));
    Shape shape = input.shape;
    shape.back() = features;
    return context.reshape(output, shape);
}

/// `scale` is for products of two activations only.
View multiply(Lowering& context, const View& left, const View& right, float scale = 1) {
    if (right.rank() == 2 && context.isConstant(right) && !context.isConstant(left))
        return multiplyByWeights(context, left, right);
    if (right.rank() == 1 && left.rank() > 1) {
        const View column = multiply(context, left, context.reshape(right, {right.shape[0], 1}));
        return context.reshape(column, {left.shape.begin(), left.shape.end() - 1});
    }
    require(left.rank() >= 2 && right.rank() >= 2 && left.shape.back() == right.shape[right.rank() - 2],
            "the shapes do not agree");
    const Shape batch = broadcastShape({left.shape.begin(), left.shape.end() - 2},
                                       {right.shape.begin(), right.shape.end() - 2});
    const auto matrices = [&](int64_t rows, int64_t columns) {
        Shape shape = batch;
        shape.insert(shape.end(), {rows, columns});
        return shape;
    };
    const int64_t rows = left.shape[left.rank() - 2];
    const int64_t depth = left.shape.back();
    const int64_t columns = right.shape.back();
    View output = context.allocate(context.floatType(), matrices(rows, columns));
    context.emit(MatrixProduct{scale},
                 {left.broadcast(matrices(rows, depth)), right.broadcast(matrices(depth, columns))}, output);
    return output;
}

void lowerMatMul(Lowering& context) {
    require(context.input(0).type != DataType::Int32, "it multiplies integers");
    std::array factors{context.input(0), context.input(1)};
    float scale = 1;
    // Attention scales its queries and keys, which is cheaper to do to their product.
    for (size_t side = 0; side < 2 && factors[1].rank() > 2; ++side) {
        const Origin origin = context.origin(context.node().inputs[side]);
        factors[side] = origin.unscaled.value_or(factors[side]);
        scale *= origin.factor;
    }
    context.define(multiply(context, factors[0], factors[1], scale));
}

void lowerGemm(Lowering& context) {
    const onnx::Node& node = context.node();
    const auto matrix = [&](size_t input, const std::string& flag) {
        const bool transposed = node.attribute<int64_t>(flag, 0) != 0;
        return context.input(input).withAxisLast(transposed ? 0 : 1);
    };
    require(node.attribute("alpha", 1.F) == 1 && node.attribute("beta", 1.F) == 1, "alpha or beta is not 1");
    View result = multiply(context, matrix(0, "transA"), matrix(1, "transB"));
    if (context.has(2))
        result = context.elementwise({Function::Add}, {result, context.input(2)}, context.floatType());
    context.define(result);
}

/// The factor with its axes, named by `letters`, put into three groups that each become one axis.
View groupAxes(Lowering& context, const View& factor, const std::string& letters,
               std::initializer_list<std::string> groups) {
    std::vector<size_t> order;
    Shape shape;
    for (const std::string& group : groups) {
        shape.push_back(1);
        for (const char letter : group) {
            order.push_back(letters.find(letter));
            shape.back() = elementCount({shape.back(), factor.shape.at(order.back())});
        }
    }
    return context.reshape(factor.transposed(order), shape);
}

/// Of two factors, each of whose axes is in the other or in the result: a batch of matrix products.
void lowerEinsum(Lowering& context) {
    std::string equation = context.node().attribute<std::string>("equation", "");
    std::erase(equation, ' ');
    const size_t comma = equation.find(',');
    const size_t arrow = equation.find("->");
    require(context.node().inputs.size() == 2 && comma < arrow && arrow != std::string::npos &&
                equation.find('.') == std::string::npos,
            "only a product of two tensors, with all axes named, is supported");
    const std::string left = equation.substr(0, comma);
    const std::string right = equation.substr(comma + 1, arrow - comma - 1);
    const std::string result = equation.substr(arrow + 2);
    const auto among = [](std::string letters, const std::string& others, bool wanted) {
        std::erase_if(letters,
                      [&](char letter) { return (others.find(letter) != std::string::npos) != wanted; });
        return letters;
    };
    const std::string batch = among(among(result, left, true), right, true);
    const std::string rows = among(result, right, false);
    const std::string columns = among(result, left, false);
    const std::string depth = among(left, result, false);
    const View product = multiply(context, groupAxes(context, context.input(0), left, {batch, rows, depth}),
                                  groupAxes(context, context.input(1), right, {batch, depth, columns}));
    const std::string made = batch + rows + columns;
    Shape shape;
    for (const char letter : made) {
        const bool fromLeft = left.find(letter) != std::string::npos;
        shape.push_back(context.input(fromLeft ? 0 : 1).shape.at((fromLeft ? left : right).find(letter)));
    }
    std::vector<size_t> order;
    for (const char letter : result) order.push_back(made.find(letter));
    context.define(context.reshape(product, shape).transposed(order));
}

}  // namespace

Rules productRules() {
    return {{"Einsum", lowerEinsum}, {"Gemm", lowerGemm}, {"MatMul", lowerMatMul}};
}

}  // namespace framemill::network

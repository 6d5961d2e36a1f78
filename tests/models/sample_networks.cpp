#include "tests/models/sample_networks.h"

#include <cmath>
#include <numbers>

#include "tests/models/model_builder.h"
#include "tests/models/reference.h"

namespace framemill::models {
namespace {

using Name = std::string;
using Integers = ModelBuilder::Integers;

/// The layers that networks are made of, written as exporters write them.
class Layers : public ModelBuilder {
public:
    using ModelBuilder::ModelBuilder;

    /// Scaled so that values keep their size from layer to layer.
    Name weights(const Integers& shape, int64_t depth) {
        const float bound = std::sqrt(6.F / static_cast<float>(depth));
        return random(shape, -bound, bound);
    }
    Name convolve(const Name& x, int64_t from, int64_t to, int64_t size = 1, int64_t stride = 1,
                  int64_t groups = 1) {
        return add("Conv",
                   {x, weights({to, from / groups, size, size}, from / groups * size * size),
                    random({to}, -0.5, 0.5)},
                   {{"strides", Integers(2, stride)}, {"pads", Integers(4, size / 2)}, {"group", groups}});
    }
    Name silu(const Name& x) { return add("Mul", {x, add("Sigmoid", {x})}); }
    Name layer(const Name& x, int64_t from, int64_t to, int64_t size = 1, int64_t stride = 1,
               int64_t groups = 1) {
        return silu(convolve(x, from, to, size, stride, groups));
    }
    Name linear(const Name& x, int64_t from, int64_t to) {
        return add("Add", {random({to}, -0.5, 0.5), add("MatMul", {x, weights({from, to}, 2 * from)})});
    }
    Name normalize(const Name& x, int64_t channels) {
        return add("BatchNormalization", {x, random({channels}, 0.5, 1.5), random({channels}, -1, 1),
                                          random({channels}, -1, 1), random({channels}, 0.5, 2)});
    }
    Name pool(const std::string& type, const Name& x, int64_t size, int64_t stride,
              Attributes attributes = {}) {
        attributes.insert({{"kernel_shape", Integers(2, size)},
                           {"strides", Integers(2, stride)},
                           {"pads", Integers(4, size / 2)}});
        return add(type, {x}, attributes);
    }
    Name concat(const Names& parts, int64_t axis) { return add("Concat", parts, {{"axis", axis}}); }
    Name reshape(const Name& x, const Integers& shape) { return add("Reshape", {x, integers(shape)}); }
    Name transpose(const Name& x, const Integers& order) { return add("Transpose", {x}, {{"perm", order}}); }
    Name slice(const Name& x, int64_t axis, int64_t start, int64_t end = INT64_MAX, int64_t step = 1) {
        return add("Slice", {x, integers({start}), integers({end}), integers({axis}), integers({step})});
    }
    Name cast(const Name& x, onnx::ElementType type = onnx::ElementType::Float32) {
        return add("Cast", {x}, {{"to", static_cast<int64_t>(type)}});
    }
    Name enlarge(const Name& x) {
        return add("Resize", {x, "", floats({1, 1, 2, 2}, {4})},
                   {{"coordinate_transformation_mode", "asymmetric"}, {"nearest_mode", "floor"}});
    }
};

Name splitBlock(Layers& net, const Name& x, int64_t from, int64_t to) {
    const int64_t half = to / 2;
    const auto halves =
        net.addWithOutputs(2, "Split", {net.layer(x, from, to), net.integers({half, half})}, {{"axis", 1}});
    const Name inner =
        net.add("Add", {halves[1], net.layer(net.layer(halves[1], half, half, 3), half, half, 3)});
    return net.layer(net.concat({halves[0], halves[1], inner}, 1), 3 * half, to);
}

/// YOLOv8-seg in small.
void segmenter(Layers& net) {
    const Name stem = net.layer(net.layer(Layers::image, 3, 16, 3, 2), 16, 32, 3, 2);
    const Name fine = splitBlock(net, stem, 32, 32);
    const Name deep = net.layer(net.layer(fine, 32, 64, 3, 2), 64, 32);
    const Name pooled = net.pool("MaxPool", deep, 5, 1);
    const Name coarse = net.layer(net.concat({deep, pooled, net.pool("MaxPool", pooled, 5, 1)}, 1), 96, 128);
    const Name merged = splitBlock(net, net.concat({net.enlarge(coarse), fine}, 1), 160, 64);

    const auto branch = [&](int64_t channels) {
        const auto level = [&](const Name& x, int64_t from) {
            return net.reshape(net.convolve(net.layer(x, from, channels, 3), channels, channels),
                               {0, channels, -1});
        };
        return net.concat({level(merged, 64), level(coarse, 128)}, -1);
    };
    const Name bins = net.add(
        "Softmax", {net.transpose(net.reshape(branch(64), {0, 4, 16, -1}), {0, 2, 1, 3})}, {{"axis", 1}});
    const Name sides = net.reshape(net.add("Conv", {bins, net.random({1, 16, 1, 1}, 0, 15)}), {0, 4, -1});
    const Name boxes =
        net.concat({net.add("Sub", {net.scalar(20), net.slice(sides, 1, 0, 2)}), net.slice(sides, 1, 2)}, 1);
    net.output(
        net.concat({net.add("Mul", {boxes, net.scalar(8)}), net.add("Sigmoid", {branch(80)}), branch(5)}, 1),
        3);
    const Name prototypes =
        net.add("ConvTranspose", {merged, net.weights({64, 16, 2, 2}, 64), net.random({16}, -1, 1)},
                {{"strides", Integers{2, 2}}});
    net.output(net.layer(prototypes, 16, 32), 4);
}

/// YOLOX in small: the image taken apart by strided slices, and depthwise convolutions.
void focus(Layers& net) {
    Layers::Names phases;
    for (const int phase : {0, 2, 1, 3})
        phases.push_back(
            net.slice(net.slice(Layers::image, 2, phase / 2, INT64_MAX, 2), 3, phase % 2, INT64_MAX, 2));
    const Name x =
        net.layer(net.layer(net.layer(net.concat(phases, 1), 12, 16, 3), 16, 16, 3, 2, 16), 16, 24);
    const Name y = net.add("Add", {x, net.layer(net.layer(x, 24, 24, 7, 1, 24), 24, 24, 5, 1, 24)});
    const Name head = net.concat({net.convolve(y, 24, 4), net.add("Sigmoid", {net.convolve(y, 24, 1)}),
                                  net.convolve(y, 24, 24, 3, 1, 24)},
                                 1);
    net.output(net.transpose(net.reshape(head, {1, 29, -1}), {0, 2, 1}));
}

/// A ResNet with a MobileNet's squeeze and excitation.
void classifier(Layers& net) {
    const auto relu = [&](const Name& x) { return net.add("Relu", {x}); };
    const Name stem =
        net.pool("MaxPool", relu(net.normalize(net.convolve(Layers::image, 3, 64, 7, 2), 64)), 3, 2);
    const Name inner = net.convolve(relu(net.convolve(stem, 64, 128, 3, 2)), 128, 128, 3);
    const Name x = relu(net.add("Add", {net.normalize(inner, 128), net.convolve(stem, 64, 128, 1, 2)}));
    const Name gate = net.add("HardSigmoid", {net.convolve(net.add("GlobalAveragePool", {x}), 128, 128)});
    const Name y = net.add("HardSwish", {net.convolve(net.add("Mul", {x, gate}), 128, 40, 3, 1, 4)});
    const Name z = net.add("Clip", {net.convolve(y, 40, 72), net.scalar(0), net.scalar(6)});
    const Name features = net.add("Flatten", {net.add("GlobalAveragePool", {z})});
    const Name logits =
        net.add("Gemm", {features, net.weights({37, 72}, 720), net.random({37}, -1, 1)}, {{"transB", 1}});
    net.output(logits);
    net.output(net.add("Softmax", {logits}));
}

/// Channels, windows and sizes that nothing divides, and weights too many for shared memory.
void oddConvolutions(Layers& net) {
    const Name x = net.add("LeakyRelu", {net.convolve(Layers::image, 3, 51, 3)}, {{"alpha", 0.1F}});
    const Name dilated =
        net.add("Conv", {x, net.weights({20, 51, 3, 2}, 300)},
                {{"dilations", Integers{2, 3}}, {"strides", Integers{1, 2}}, {"pads", Integers{2, 0, 1, 3}}});
    const Name same = net.add("Conv", {dilated, net.weights({7, 20, 4, 4}, 320)},
                              {{"auto_pad", "SAME_UPPER"}, {"strides", Integers{3, 3}}});
    net.output(net.add("ConvTranspose", {net.layer(same, 7, 7, 3, 1, 7), net.weights({7, 3, 2, 3}, 7)},
                       {{"strides", Integers{2, 3}}}));
    net.output(net.convolve(net.layer(net.layer(same, 7, 400), 400, 136, 3), 136, 9, 3, 2));
}

/// As PyTorch exports it.
Name attention(Layers& net, const Name& x, int64_t heads) {
    const Name all =
        net.transpose(net.reshape(net.linear(x, 48, 144), {1, -1, 3, heads, 48 / heads}), {2, 0, 3, 1, 4});
    const auto part = [&](int64_t index) { return net.add("Gather", {all, net.integers({index}, {})}); };
    const auto scaled = [&](const Name& factor) { return net.add("Mul", {factor, net.scalar(0.45)}); };
    const Name logits = net.add("MatMul", {scaled(part(0)), scaled(net.transpose(part(1), {0, 1, 3, 2}))});
    const Name weights = net.add("Softmax", {net.add("Add", {logits, net.scalar(0)})});
    const Name guarded = net.add("Where", {net.add("IsNaN", {weights}), net.scalar(0), weights});
    const Name mixed = net.add("MatMul", {guarded, part(2)});
    return net.linear(net.reshape(net.transpose(mixed, {0, 2, 1, 3}), {1, -1, 48}), 48, 48);
}

void transformer(Layers& net) {
    const auto normalize = [&](const Name& x) {
        return net.add("LayerNormalization", {x, net.random({48}, 0.5, 1.5), net.random({48}, -1, 1)});
    };
    const Name patches =
        net.add("Conv", {Layers::image, net.weights({48, 3, 4, 4}, 48)}, {{"strides", Integers{4, 4}}});
    const Name batch = net.slice(net.add("Shape", {patches}), 0, 0, 1);
    const Name first =
        net.add("Expand", {net.random({1, 1, 48}, -1, 1), net.concat({batch, net.integers({1, 1})}, 0)});
    Name x = net.concat({first, net.transpose(net.reshape(patches, {1, 48, -1}), {0, 2, 1})}, 1);
    // Heads of 12 are no whole groups, and are left to the matrix products.
    for (const int heads : {1, 2, 4}) x = net.add("Add", {x, attention(net, normalize(x), heads)});
    const Name wide = net.linear(normalize(x), 48, 96);
    const Name erf = net.add("Erf", {net.add("Div", {wide, net.scalar(std::numbers::sqrt2_v<float>)})});
    const Name gelu =
        net.add("Mul", {net.add("Mul", {wide, net.add("Add", {erf, net.scalar(1)})}), net.scalar(0.5)});
    net.output(net.linear(net.add("Add", {x, net.linear(gelu, 96, 48)}), 48, 7));
}

/// YOLO11's attention, which works on transposed matrices, with more keys than a block takes at once.
void mapAttention(Layers& net) {
    const Name x = net.layer(Layers::image, 3, 32, 3, 2);
    const auto parts = net.addWithOutputs(
        3, "Split", {net.reshape(net.convolve(x, 32, 256), {1, 2, 128, -1}), net.integers({32, 32, 64})},
        {{"axis", 2}});
    const Name logits = net.add("MatMul", {net.transpose(parts[0], {0, 1, 3, 2}), parts[1]});
    const Name weights = net.add("Softmax", {net.add("Mul", {logits, net.scalar(0.18)})});
    const Name mixed =
        net.reshape(net.add("MatMul", {parts[2], net.transpose(weights, {0, 1, 3, 2})}), {1, 128, 11, 15});
    const Name y = net.layer(mixed, 128, 40);
    net.output(net.convolve(net.add("GlobalAveragePool", {y}), 40, 8));
    net.output(net.add("Einsum", {y, net.reshape(net.layer(x, 32, 8), {1, 33, 40})},
                       {{"equation", "bchw,bnc->bnhw"}}));
    const Name flat = net.reshape(y, {1, 40, -1});
    net.output(net.add("MatMul", {net.add("Softmax", {flat}), net.transpose(flat, {0, 2, 1})}));
}

/// SAM 2's heads, which are wider than most, in two windows of more keys than a block takes at once.
void wideAttention(Layers& net) {
    const Name x = net.layer(Layers::image, 3, 32, 3, 2);
    for (const int width : {72, 96}) {
        const auto part = [&] {
            return net.reshape(net.transpose(net.convolve(x, 32, width), {0, 2, 3, 1}), {1, 2, -1, width});
        };
        const Name queries = part(), keys = part(), values = part();
        const Name logits = net.add("MatMul", {queries, net.transpose(keys, {0, 1, 3, 2})});
        const Name weights = net.add("Softmax", {net.add("Mul", {logits, net.scalar(0.2)})});
        net.output(net.linear(net.add("MatMul", {weights, values}), width, 8));
    }
}

void sampling(Layers& net) {
    const Name x = Layers::image;
    for (const char* mode : {"nearest", "linear", "cubic"}) {
        for (const char* coordinates : {"half_pixel", "align_corners", "asymmetric"}) {
            net.output(net.add("Resize", {x, "", "", net.integers({1, 3, 30, 11})},
                               {{"mode", mode}, {"coordinate_transformation_mode", coordinates}}));
        }
    }
    net.output(net.enlarge(x));
    net.output(net.pool("MaxPool", x, 3, 2, {{"ceil_mode", 1}}));
    net.output(net.pool("AveragePool", x, 3, 2));
    net.output(net.pool("AveragePool", x, 3, 1, {{"count_include_pad", 1}}));
    for (const char* padding : {"SAME_UPPER", "SAME_LOWER"})
        for (const int counts : {0, 1})
            net.output(net.add("AveragePool", {x},
                               {{"kernel_shape", Integers{3, 4}},
                                {"strides", Integers{2, 1}},
                                {"auto_pad", padding},
                                {"count_include_pad", counts}}));
    net.output(net.add("Clip", {x, net.scalar(0.75), net.scalar(0.25)}));
    net.output(net.add("GlobalMaxPool", {x}));
    net.output(net.add("Pad", {x, net.integers({0, 0, 1, 2, 0, 1, 0, 3}), net.scalar(7)}));
    for (const int aligned : {0, 1})
        net.output(
            net.add("GridSample", {x, net.random({1, 5, 7, 2}, -1.3, 1.3)}, {{"align_corners", aligned}}));
}

/// The picture has many equal values, which tests how ties are broken.
void selection(Layers& net) {
    const Name rows = net.reshape(Layers::image, {1, 3, -1});
    // A row that is longer than the kernel's shared memory holds, and the largest k.
    const Name all = net.add("Flatten", {Layers::image});
    for (const int k : {1000, 4096})
        net.output(net.cast(net.addWithOutputs(2, "TopK", {all, net.integers({k})}, {})[1]));
    const Name negated = net.add("Neg", {all});
    net.output(net.cast(net.addWithOutputs(2, "TopK", {negated, net.integers({300})}, {})[1]));
    const auto best = net.addWithOutputs(2, "TopK", {rows, net.integers({70})}, {});
    const auto least = net.addWithOutputs(2, "TopK", {net.slice(rows, 2, 0, 9), net.integers({2})},
                                          {{"axis", 1}, {"largest", 0}});
    for (const Name& value : {best[0], best[1], least[0], least[1]}) net.output(net.cast(value));
    const Name seven = net.integers({7}, {});
    net.output(net.cast(net.add("Mod", {net.add("Neg", {best[1]}), seven})));
    net.output(net.add("GatherElements", {rows, net.add("Div", {best[1], seven})}, {{"axis", 2}}));
    net.output(net.add("Gather", {Layers::image, net.integers({3, -1, 0, 5}, {2, 2})}, {{"axis", 2}}));
    net.output(net.cast(net.add("ArgMax", {rows}, {{"axis", -1}})));
    net.output(net.add("Tile", {net.slice(rows, 2, 40, 3, -5), net.integers({1, 2, 3})}));
    net.output(net.add("ScatterND", {Layers::image, net.integers({0, 2, 5, 0, 0, -1}, {2, 3}),
                                     net.reshape(net.slice(rows, 2, 0, 30), {2, 45})}));
    const Name range =
        net.add("Range", {net.integers({0}, {}), net.integers({70}, {}), net.integers({1}, {})});
    net.output(net.cast(net.add("Add", {best[1], net.add("Unsqueeze", {range, net.integers({0})})})));
    net.output(net.add("Max", {net.add("Squeeze", {net.slice(rows, 1, 1, 2), net.integers({1})}),
                               net.add("ConstantOfShape", {net.integers({1, 1})})}));
}

/// Each kernel that counts through axes, with from two to five of them that cannot be merged.
void manyAxes(Layers& net) {
    Name x = net.reshape(net.add("Sin", {Layers::image}), {1, 9, 4, 3, 4, 48});

    for (int64_t axis = 5; axis > 1; --axis) {
        x = net.slice(x, axis, axis == 5 ? 8 : 1);
        const Name row = net.random({40}, 1, 2);
        for (const char* type : {"Abs", "Relu", "Sigmoid", "Softmax"}) net.output(net.add(type, {x}));
        for (const char* type : {"Add", "Sub", "Mul", "Div"}) net.output(net.add(type, {x, row}));
        net.output(net.add("Flatten", {x}));
        net.output(net.silu(x));
        net.output(net.add("LayerNormalization", {x, row}));
        net.output(net.add("Gather", {x, net.integers({5, 2})}, {{"axis", -1}}));
    }
}

void arithmetic(Layers& net) {
    const Name positive = net.add("Add", {Layers::image, net.scalar(0.25)});
    const Name x = net.add("Mul", {positive, net.random({3, 1, 40}, -4, 4)});
    for (const char* type :
         {"Abs", "Ceil", "Cos", "Exp", "Floor", "Identity", "LogSoftmax", "Round", "Sin", "Softplus", "Tanh"})
        net.output(net.add(type, {x}));
    for (const char* type : {"Log", "Reciprocal", "Sqrt"}) net.output(net.add(type, {positive}));
    for (const char* type : {"Min", "Pow", "Sum"}) net.output(net.add(type, {positive, x}));
    const Name less = net.add("Less", {x, positive});
    for (const char* type : {"Equal", "Greater", "GreaterOrEqual", "LessOrEqual"})
        net.output(net.cast(net.add(type, {positive, net.scalar(0.25)})));
    const Name whole =
        net.cast(net.add("Abs", {net.cast(x, onnx::ElementType::Int64)}), onnx::ElementType::Bool);
    for (const char* type : {"And", "Or", "Xor"})
        net.output(net.add("Where", {net.add(type, {less, net.add("Not", {whole})}), x, net.scalar(3)}));
    for (const char* type : {"ReduceL2", "ReduceMax", "ReduceMean", "ReduceMin"})
        net.output(net.add(type, {x}, {{"axes", Integers{1, 3}}, {"keepdims", 0}}));
    net.output(net.add("ReduceProd", {x}, {{"axes", Integers{1}}}));
    net.output(net.add("ReduceSum", {x, net.integers({-1})}));
    net.output(net.add("CumSum", {x, net.integers({2}, {})}));
    net.output(net.add("Softmax", {net.add("Mul", {x, net.scalar(2000)})}));
}

/// The three forms of quantised graph that ONNX Runtime's tools write.
void quantized(Layers& net) {
    using enum onnx::ElementType;
    const auto levels = [&](const Integers& shape) {
        Integers values(shape[0] * shape[1]);
        for (size_t i = 0; i < values.size(); ++i) values[i] = int64_t(i * 37 % 101) - 30;
        return net.bytes(Int8, values, shape);
    };
    const Name step = net.scalar(1.F / 255), wider = net.scalar(1.F / 100), zero = net.bytes(UInt8, {0}, {});
    const Name steps = net.random({8}, 0.004, 0.008), zeros = net.bytes(Int8, Integers(8), {8});
    const auto real = [&](const Name& x, const Name& scale) {
        return net.add("DequantizeLinear", {x, scale, zero});
    };
    const Name x = net.add("QuantizeLinear", {Layers::image, step, zero});

    // The range of the result stands for a Relu.
    const Name weights = net.add("DequantizeLinear", {levels({8, 3, 1, 1}), steps, zeros}, {{"axis", 0}});
    const Name signedSums = net.add("Conv", {real(x, step), weights, net.random({8}, -0.3, 0.3)});
    net.output(real(net.add("QuantizeLinear", {signedSums, wider, zero}), wider));

    const Name bias = net.cast(net.integers({9000, 0, -9000, 500, 1, 2, 3, 20000}), Int32);
    const Name y =
        net.add("QLinearConv", {x, step, zero, levels({8, 3, 1, 1}), steps, zeros, wider, zero, bias});
    const Name sum = net.add("com.microsoft.QLinearAdd", {y, wider, zero, y, wider, zero, wider, zero});
    net.output(real(net.add("MaxPool", {sum}, {{"kernel_shape", Integers{2, 2}}}), wider));

    const auto dynamic = net.addWithOutputs(3, "DynamicQuantizeLinear", {Layers::image}, {});
    const Name product = net.add("MatMulInteger", {dynamic[0], levels({16, 8}), dynamic[2], zeros});
    net.output(net.add("Mul", {net.cast(product), net.add("Mul", {dynamic[1], steps})}));
}

}  // namespace

double SampleNetwork::errorOf(const std::vector<std::vector<float>>& outputs,
                              const std::vector<float>& picture) const {
    const auto compared = [this](const std::vector<float>& output) {
        if (!listsBestBoxes) return output;
        std::vector<float> scores;
        for (size_t score = 4; score < output.size(); score += 6) scores.push_back(output[score]);
        return scores;
    };
    const std::vector<std::vector<float>> expected = runReference(path, picture, shape());
    double error = 0;
    for (size_t i = 0; i < expected.size(); ++i)
        error = std::max(error, differenceOf(compared(outputs.at(i)), compared(expected[i])).typical);
    return error;
}

std::vector<SampleNetwork> writeSampleNetworks(const std::filesystem::path& folder) {
    constexpr double halfTolerance = 4e-3;
    constexpr double floatTolerance = 1e-5;
    std::vector<SampleNetwork> samples;
    const auto write = [&](const std::string& name, void (*build)(Layers&), int width, int height,
                           double tolerance) {
        samples.push_back({name, folder / (name + ".onnx"), width, height, tolerance});
        Layers net(samples.back().shape());
        build(net);
        net.save(samples.back().path);
    };
    write("segmenter", segmenter, 96, 72, halfTolerance);
    write("focus", focus, 52, 36, halfTolerance);
    write("classifier", classifier, 64, 56, halfTolerance);
    write("odd convolutions", oddConvolutions, 37, 23, halfTolerance);
    write("transformer", transformer, 40, 32, halfTolerance);
    write("map attention", mapAttention, 30, 22, halfTolerance);
    write("wide attention", wideAttention, 28, 22, halfTolerance);
    write("sampling", sampling, 18, 12, floatTolerance);
    write("selection", selection, 45, 31, 0);
    write("many axes", manyAxes, 192, 36, floatTolerance);
    write("arithmetic", arithmetic, 40, 9, floatTolerance);
    write("quantised", quantized, 16, 12, 5e-2);  // ONNX Runtime rounds to 8 bits between the layers.
    return samples;
}

std::vector<SampleNetwork> fixtureNetworks(const std::filesystem::path& folder) {
    constexpr double tolerance = 2e-3;
    return {{"shapes", folder / "shapes/1.onnx", 128, 128, tolerance},
            {"shapes-seg", folder / "shapes-seg/1.onnx", 128, 128, tolerance},
            {"shapes-pose", folder / "shapes-pose/1.onnx", 128, 128, tolerance},
            {"shapes-cls", folder / "shapes-cls/1.onnx", 64, 64, tolerance}};
}

std::vector<SampleNetwork> realNetworks(const std::filesystem::path& folder) {
    if (folder.empty()) return {};
    constexpr double tolerance = 2e-2;
    return {{"yolov8n", folder / "yolov8n.onnx", 640, 640, tolerance},
            {"yolov8n-seg", folder / "yolov8n-seg.onnx", 640, 640, tolerance},
            {"yolox-nano", folder / "yolox-nano.onnx", 416, 416, tolerance, 255},
            {"yolo11n-pose", folder / "yolo11n-pose.onnx", 640, 640, tolerance},
            {"yolo26n", folder / "yolo26n.onnx", 640, 640, tolerance, 1, true}};
}

}  // namespace framemill::models

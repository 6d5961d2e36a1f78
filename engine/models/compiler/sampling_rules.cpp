// Operators that sample feature maps: pools, Resize and GridSample.

#include <algorithm>
#include <bit>
#include <cmath>

#include "engine/models/compiler/lowering.h"

namespace framemill::network {
namespace {

/// `axis` is 0 for y and 1 for x. Returns the extent of the result.
int64_t readSlide(const onnx::Node& node, size_t axis, int64_t extent, int64_t size, Slide& slide) {
    const int64_t stride = node.attribute("strides", Shape{1, 1}).at(axis);
    const int64_t dilation = node.attribute("dilations", Shape{1, 1}).at(axis);
    const Shape pads = node.attribute("pads", Shape(4));
    int64_t before = pads.at(axis);
    int64_t after = pads.at(axis + 2);
    require(std::min({size, stride, dilation, before + 1, after + 1}) > 0, "its window is empty");
    const int64_t reach = (size - 1) * dilation + 1;
    require(std::max({reach, stride, dilation, before, after}) <= 1 << 14, "its window is too large");
    if (const auto mode = node.attribute<std::string>("auto_pad", ""); mode.starts_with("SAME")) {
        const int64_t total = std::max<int64_t>((extent - 1) / stride * stride + reach - extent, 0);
        before = mode == "SAME_UPPER" ? total / 2 : total - total / 2;
        after = total - before;
    }
    slide = {static_cast<int>(size), static_cast<int>(stride), static_cast<int>(dilation),
             static_cast<int>(before)};
    const int64_t travel = extent + before + after - reach;
    require(travel >= 0, "its window is larger than its input");
    const int64_t whole = travel / stride + 1;
    const bool addsPartial = node.attribute<int64_t>("ceil_mode", 0) != 0 && travel % stride != 0 &&
                             whole * stride < extent + before;
    return whole + (addsPartial ? 1 : 0);
}

void lowerPool(Lowering& context) {
    const onnx::Node& node = context.node();
    const View input = context.input(0);
    const Sliding sliding = readSliding(node, input, node.attribute("kernel_shape", Shape{}));
    const bool isSameSize = node.attribute<std::string>("auto_pad", "").starts_with("SAME");
    const bool isPadded = isSameSize || node.attribute("pads", Shape(4)) != Shape(4);
    const Pool pool{sliding.window, node.type == "AveragePool",
                    isPadded && node.attribute<int64_t>("count_include_pad", 0) != 0};
    require(!pool.countsPadding || node.attribute<int64_t>("ceil_mode", 0) == 0,
            "padding cannot be counted in partial windows");
    const View output = context.allocateMap(
        context.floatType(), {input.shape[0], input.shape[ChannelAxis], sliding.height, sliding.width});
    context.emit(pool, {input}, output);
    context.define(output);
}

/// Where an output pixel looks, along one axis.
struct Mapping {
    float scale;
    float shift;
};

Mapping readMapping(const onnx::Node& node, int64_t from, int64_t to, float factor) {
    const auto mode = node.attribute<std::string>("coordinate_transformation_mode", "half_pixel");
    if (mode == "asymmetric") return {1 / factor, 0};
    if (mode == "align_corners")
        return {to == 1 ? 0 : static_cast<float>(from - 1) / static_cast<float>(to - 1), 0};
    require(mode == "half_pixel" || mode == "pytorch_half_pixel", "its coordinate mode is unusual");
    if (mode == "pytorch_half_pixel" && to == 1) return {0, 0};
    return {1 / factor, 0.5F / factor - 0.5F};
}

/// What to add so that rounding down gives the node's kind of nearest pixel.
float roundingShift(const onnx::Node& node) {
    constexpr float margin = 2e-4F;  // more than the error of FP32, less than a step
    const auto mode = node.attribute<std::string>("nearest_mode", "round_prefer_floor");
    if (mode == "floor") return margin;
    if (mode == "ceil") return 1 - margin;
    return mode == "round_prefer_ceil" ? 0.5F + margin : 0.5F - margin;
}

/// Whether it takes each pixel exactly `times` times.
bool repeats(Mapping mapping, int64_t from, int64_t to, int64_t times) {
    for (int64_t position = 0; position < to; ++position) {
        const float source = std::floor(static_cast<float>(position) * mapping.scale + mapping.shift);
        if (static_cast<int64_t>(source) != position / times) return false;
    }
    return to == from * times;
}

void repeatPixels(Lowering& context, const View& input, const View& output, int64_t times) {
    const Shape& shape = input.shape;
    const auto blocks = [&](const View& map, int64_t side) {
        return context.reshape(map, {shape[0], shape[1], shape[2], side, shape[3], side});
    };
    context.copy(blocks(input, 1), blocks(output, times));
    const auto factor = static_cast<uint64_t>(times);
    context.define(output, std::has_single_bit(factor)
                               ? Origin{.small = input, .shift = std::countr_zero(factor)}
                               : Origin{});
}

void lowerResize(Lowering& context) {
    const onnx::Node& node = context.node();
    const View input = context.input(0);
    require(context.operatorSet() >= 11 && input.rank() == 4 && input.count() > 0 &&
                !node.attributes.contains("axes") && node.attribute<int64_t>("antialias", 0) == 0 &&
                node.attribute<int64_t>("exclude_outside", 0) == 0 &&
                node.attribute<std::string>("keep_aspect_ratio_policy", "stretch") == "stretch",
            "only plain resizing of a feature map is supported");
    const bool sized = context.has(3);
    Shape shape = sized ? context.integers(3) : Shape(4);
    std::vector<float> factors = sized ? std::vector<float>(4) : context.floats(2);
    for (size_t axis = 0; axis < 4; ++axis) {
        const auto extent = static_cast<float>(input.shape[axis]);
        if (sized) factors[axis] = static_cast<float>(shape.at(axis)) / extent;
        require(factors.at(axis) > 0 && extent * factors[axis] <= 1 << 24, "a scale is out of range");
        if (!sized) shape[axis] = static_cast<int64_t>(extent * factors[axis]);
    }
    require(shape.size() == 4 && shape[0] == input.shape[0] && shape[1] == input.shape[1],
            "it resizes more than height and width");
    Mapping y = readMapping(node, input.shape[RowAxis], shape[RowAxis], factors[RowAxis]);
    Mapping x = readMapping(node, input.shape[ColumnAxis], shape[ColumnAxis], factors[ColumnAxis]);
    const View output = context.allocateMap(context.typeLike(input), shape);

    const auto mode = node.attribute<std::string>("mode", "nearest");
    Interpolation interpolation = mode == "cubic" ? Interpolation::Cubic : Interpolation::Linear;
    if (mode == "nearest") {
        interpolation = Interpolation::Nearest;
        y.shift += roundingShift(node);
        x.shift += roundingShift(node);
        const int64_t times = shape[RowAxis] / input.shape[RowAxis];
        if (times > 0 && repeats(y, input.shape[RowAxis], shape[RowAxis], times) &&
            repeats(x, input.shape[ColumnAxis], shape[ColumnAxis], times))
            return repeatPixels(context, input, output, times);
    }
    context.emit(
        Resize{interpolation, y.scale, y.shift, x.scale, x.shift, node.attribute("cubic_coeff_a", -0.75F)},
        {input}, output);
    context.define(output);
}

void lowerGridSample(Lowering& context) {
    const onnx::Node& node = context.node();
    const View input = context.input(0);
    const View grid = context.input(1);
    require(node.attribute<std::string>("mode", "linear").ends_with("linear") &&
                node.attribute<std::string>("padding_mode", "zeros") == "zeros",
            "only bilinear sampling with zeros outside is supported");
    require(input.rank() == 4 && grid.rank() == 4 && grid.shape[0] == input.shape[0] && grid.shape[3] == 2,
            "the shapes do not agree");
    const View output = context.allocate(
        context.floatType(), {input.shape[0], input.shape[ChannelAxis], grid.shape[1], grid.shape[2]},
        {0, RowAxis, ColumnAxis, ChannelAxis});
    context.emit(GridSample{node.attribute<int64_t>("align_corners", 0) != 0}, {input, grid}, output);
    context.define(output);
}

}  // namespace

Sliding readSliding(const onnx::Node& node, const View& map, const Shape& kernel) {
    require(map.rank() == 4 && kernel.size() == 2, "its window is not two-dimensional");
    Sliding sliding;
    sliding.height = readSlide(node, 0, map.shape[RowAxis], kernel[0], sliding.window.y);
    sliding.width = readSlide(node, 1, map.shape[ColumnAxis], kernel[1], sliding.window.x);
    return sliding;
}

Rules samplingRules() {
    return {{"AveragePool", lowerPool},
            {"GridSample", lowerGridSample},
            {"MaxPool", lowerPool},
            {"Resize", lowerResize}};
}

}  // namespace framemill::network

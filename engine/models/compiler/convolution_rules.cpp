// Conv and ConvTranspose.

#include <algorithm>

#include "engine/models/compiler/lowering.h"

namespace framemill::network {
namespace {

/// The order of a Convolution's weights, from ONNX's [output, input, y, x].
View channelsLast(const View& weights) {
    return weights.withAxisLast(ChannelAxis);
}

std::vector<float> readBias(Lowering& context, int64_t channels) {
    return context.has(2) ? context.floats(context.input(2).broadcast({channels}))
                          : std::vector<float>(static_cast<size_t>(channels));
}

/// Spreads grouped weights over all the input channels, with zeros between the groups.
std::vector<float> ungroup(const std::vector<float>& grouped, const Shape& shape, int64_t groups) {
    const int64_t width = shape[ChannelAxis];
    const int64_t rowsPerGroup = std::ssize(grouped) / width / groups;
    std::vector<float> dense(static_cast<size_t>(elementCount({std::ssize(grouped), groups})));
    for (int64_t row = 0; row < rowsPerGroup * groups; ++row) {
        std::copy_n(grouped.begin() + row * width, width,
                    dense.begin() + (row * groups + row / rowsPerGroup) * width);
    }
    return dense;
}

/// The values whose channels make up the node's input, if a convolution can read them in place.
std::vector<std::string> sourceNames(Lowering& context) {
    const std::string& input = context.node().inputs[0];
    const Origin origin = context.origin(input);
    const bool inPlace = origin.axis == ChannelAxis && origin.parts.size() < maxInputs &&
                         std::ranges::all_of(
                             origin.parts,
                             [&](const std::string& name) {
                                 const View part = context.value(name);
                                 return part.rank() == 4 && hasWholeGroups(part.tensor());
                             });
    return inPlace ? origin.parts : std::vector{input};
}

/// Joins parts that lie side by side already, as the halves of a Split do.
std::vector<View> gatherSources(Lowering& context, const std::vector<std::string>& names) {
    std::vector<View> sources;
    for (const std::string& name : names) {
        const View value = context.value(name);
        const View part = value == context.pictureBehind(value) ? value : context.packed(value);
        View* last = sources.empty() ? nullptr : &sources.back();
        if (last != nullptr && last->buffer == part.buffer && last->strides == part.strides &&
            last->offset + last->shape[ChannelAxis] == part.offset)
            last->shape[ChannelAxis] += part.shape[ChannelAxis];
        else
            sources.push_back(part);
    }
    return sources;
}

/// A 1x1 convolution commutes with repeating pixels. So an enlarged first source is convolved at
/// its own size, and that result is added to the rest's as a residual. Returns whether it applied.
bool convolveBeforeEnlarging(Lowering& context, std::vector<std::string> names, const View& weights,
                             const View& output) {
    const Origin origin = context.origin(names.front());
    const int64_t channels = output.shape[ChannelAxis];
    if (names.size() < 2 || !origin.small || channels % channelGroup != 0) return false;
    const Shape& small = origin.small->shape;
    const View partial =
        context.allocateMap(DataType::Float16, {1, channels, small[RowAxis], small[ColumnAxis]});
    const int64_t split = small[ChannelAxis];
    context.emit(Convolution{}, {context.packed(*origin.small)}, partial,
                 context.floats(weights.sliced(ChannelAxis, 0, split)), readBias(context, channels));

    names.erase(names.begin());
    std::vector<View> inputs = gatherSources(context, names);
    inputs.push_back(partial);
    context.emit(Convolution{{}, {}, Residual::BeforeActivation, origin.shift}, inputs, output,
                 context.floats(weights.sliced(ChannelAxis, split, weights.shape[ChannelAxis] - split)),
                 std::vector<float>(static_cast<size_t>(channels)));
    return true;
}

/// YOLOX and early YOLOv5 begin by stacking the four phases of the image's 2x2 blocks as channels. A
/// convolution of that is one of twice the size and stride, of the image itself. Returns whether it applied.
bool convolveImageInsteadOfPhases(Lowering& context, Window window, const View& weights, const View& output) {
    const Origin origin = context.origin(context.node().inputs[0]);
    if (origin.parts.size() != 4 || origin.axis != ChannelAxis || window.y.dilation * window.x.dilation != 1)
        return false;
    const std::optional<View> picture = context.pictureBehind(context.value(origin.parts[0]));
    if (!picture || picture->shape[RowAxis] % 2 != 0 || picture->shape[ColumnAxis] % 2 != 0) return false;
    const View& image = *picture;
    const int64_t channels = image.shape[ChannelAxis];
    std::vector<float> wide(weights.count());
    for (int64_t phase = 0; phase < 4; ++phase) {
        const View pixels = image.sliced(RowAxis, phase / 2, image.shape[RowAxis] / 2, 2)
                                .sliced(ColumnAxis, phase % 2, image.shape[ColumnAxis] / 2, 2);
        const auto part = std::ranges::find(origin.parts, pixels,
                                            [&](const std::string& name) { return context.value(name); });
        if (part == origin.parts.end()) return false;
        const std::vector<float> taps = context.floats(
            channelsLast(weights.sliced(ChannelAxis, (part - origin.parts.begin()) * channels, channels)));
        for (int64_t tap = 0; tap < std::ssize(taps) / channels; ++tap) {
            const int64_t row = tap / window.x.size * 2 + phase / 2;
            const int64_t column = tap % window.x.size * 2 + phase % 2;
            std::copy_n(taps.begin() + tap * channels, channels,
                        wide.begin() + (row * 2 * window.x.size + column) * channels);
        }
    }
    for (Slide* slide : {&window.y, &window.x})
        *slide = {2 * slide->size, 2 * slide->stride, 1, 2 * slide->padding};
    context.emit(Convolution{window}, {image}, output, std::move(wide), readBias(context, weights.shape[0]));
    return true;
}

void lowerConvolution(Lowering& context) {
    const View input = context.input(0);
    const View weights = context.input(1);
    const Sliding sliding = readSliding(context.node(), input, {weights.shape.at(2), weights.shape.at(3)});
    const auto groups = context.node().attribute<int64_t>("group", 1);
    const int64_t channels = weights.shape[0];
    require(weights.rank() == 4 && weights.count() > 0 && groups > 0 && channels % groups == 0 &&
                elementCount({weights.shape[ChannelAxis], groups}) == input.shape[ChannelAxis],
            "its weights do not fit its input");
    require(input.shape[0] == 1, "its input is not one image's feature map");
    context.requireRoomFor(weights.count());
    const View output =
        context.allocateMap(context.floatType(), {1, channels, sliding.height, sliding.width});
    context.define(output);

    Convolution convolution{sliding.window, {}};
    convolution.depthwise =
        groups == channels && groups == input.shape[ChannelAxis] && groups % channelGroup == 0;
    if (convolution.depthwise) {
        return context.emit(convolution, {context.packed(input)}, output, context.floats(weights),
                            readBias(context, channels));
    }
    if (groups == 1 && convolveImageInsteadOfPhases(context, sliding.window, weights, output)) return;
    const std::vector<std::string> names = sourceNames(context);
    const Window& window = sliding.window;
    const bool pointwise = groups == 1 && window.taps() == 1 && window.y.stride * window.x.stride == 1 &&
                           sliding.height == input.shape[RowAxis] && sliding.width == input.shape[ColumnAxis];
    if (pointwise && convolveBeforeEnlarging(context, names, weights, output)) return;
    context.requireRoomFor(weights.count() * groups);
    context.emit(convolution, gatherSources(context, names), output,
                 ungroup(context.floats(channelsLast(weights)), weights.shape, groups),
                 readBias(context, channels));
}

/// Where the window equals the stride, each input pixel alone makes a block of output pixels: a 1x1
/// convolution for each row of the block, or for each pixel unless they lie side by side.
void lowerTransposedConvolution(Lowering& context) {
    const onnx::Node& node = context.node();
    const View input = context.packed(context.input(0));
    const View weights = context.input(1);  // [input, output, y, x]
    const Shape block{weights.shape.at(2), weights.shape.at(3)};
    require(weights.count() > 0 && input.count() > 0, "an input is empty");
    require(weights.rank() == 4 && weights.shape[0] == input.shape[ChannelAxis] &&
                node.attribute("strides", Shape{1, 1}) == block &&
                node.attribute("dilations", Shape{1, 1}) == Shape{1, 1} &&
                node.attribute("pads", Shape(4)) == Shape(4) &&
                node.attribute("output_padding", Shape(2)) == Shape(2) &&
                node.attribute<int64_t>("group", 1) == 1 && !node.attributes.contains("output_shape"),
            "only a window equal to its stride, without groups or padding, is supported");
    const int64_t channels = weights.shape[1];
    const int64_t height = input.shape[RowAxis];
    const int64_t width = input.shape[ColumnAxis];
    const View output =
        context.allocateMap(context.floatType(), {1, channels, height * block[0], width * block[1]});
    const int64_t together =
        output.strides[ChannelAxis] == 1 && output.strides[ColumnAxis] == channels ? block[1] : 1;
    const View bias =
        context.constant(readBias(context, channels), {channels}).broadcast({together, channels});
    for (int64_t y = 0; y < block[0]; ++y) {
        for (int64_t x = 0; x < block[1]; x += together) {
            View target = output.sliced(RowAxis, y, height, block[0]).sliced(ColumnAxis, x, width, block[1]);
            target.shape[ChannelAxis] *= together;
            const View taps = weights.sliced(2, y, 1).sliced(3, x, together).transposed({2, 3, 1, 0});
            context.emit(Convolution{}, {input}, target, context.floats(taps), context.floats(bias));
        }
    }
    context.define(output);
}

}  // namespace

Rules convolutionRules() {
    return {{"Conv", lowerConvolution}, {"ConvTranspose", lowerTransposedConvolution}};
}

}  // namespace framemill::network

#include <algorithm>

#include "engine/models/compiler/plan_passes.h"

namespace framemill::network {
namespace {

int floorDivide(int value, int divisor) {
    return (value >= 0 ? value : value - divisor + 1) / divisor;
}

/// The map with each `count` pixels of a row taken as one, whatever lies between them included.
View widened(View map, int64_t count) {
    if (count == 1) return map;
    map.shape[ChannelAxis] = map.strides[ColumnAxis] *= count;
    map.shape[ColumnAxis] /= count;
    return map;
}

bool isDense(const View& map) {
    return hasWholeGroups(map.tensor()) && map.strides[ColumnAxis] == map.shape[ChannelAxis];
}

/// Whether `count` output pixels can be made as one, from the input pixels that they stride over.
bool canWiden(const Operation& operation, const Convolution& convolution, int count) {
    const View& source = operation.inputs.front();
    const int64_t sourceCount = int64_t{count} * convolution.window.x.stride;
    return source.shape[ColumnAxis] % sourceCount == 0 &&
           sourceCount * source.strides[ColumnAxis] % channelGroup == 0 &&
           operation.output.shape[ColumnAxis] % count == 0 && (count == 1 || isDense(operation.output));
}

void widen(Operation& operation, Convolution& convolution, int count) {
    View& source = operation.inputs.front();
    const Slide narrow = convolution.window.x;
    const int sourceCount = count * narrow.stride;
    const int firstTap = floorDivide(narrow.source(0, 0), sourceCount);
    const int taps = floorDivide(narrow.source(count - 1, narrow.size - 1), sourceCount) - firstTap + 1;
    const int64_t channels = source.shape[ChannelAxis];
    const int64_t pixelSize = source.strides[ColumnAxis];
    const int64_t rows = std::ssize(operation.bias) * convolution.window.y.size;
    const int64_t wideRow = int64_t{taps} * sourceCount * pixelSize;

    std::vector<float> weights(static_cast<size_t>(count * rows * wideRow));
    std::vector<float> bias;
    for (int pixel = 0; pixel < count; ++pixel) {
        bias.insert(bias.end(), operation.bias.begin(), operation.bias.end());
        for (int64_t row = 0; row < rows; ++row) {
            for (int tap = 0; tap < narrow.size; ++tap) {
                const int column = narrow.source(pixel, tap) - firstTap * sourceCount;
                std::copy_n(operation.weights.begin() + (row * narrow.size + tap) * channels, channels,
                            weights.begin() + (pixel * rows + row) * wideRow + column * pixelSize);
            }
        }
    }
    operation.weights = std::move(weights);
    operation.bias = std::move(bias);
    convolution.window.x = {.size = taps, .stride = 1, .dilation = 1, .padding = -firstTap};
    source = widened(source, sourceCount);
    operation.output = widened(operation.output, count);
}

/// Returns whether it did. Wider than this, the zeros among the weights cost more than is gained.
bool widenIfGainful(Operation& operation, Convolution& convolution, bool readsImage) {
    constexpr int64_t widestPixel = 64;
    const View& source = operation.inputs.front();
    const bool narrowAndStrided =
        convolution.window.x.stride == 2 && isDense(source) && 2 * source.shape[ChannelAxis] <= widestPixel;
    const Slide& slide = convolution.window.x;
    const bool isSparse = slide.dilation > 4 || slide.stride > 4 * slide.size;
    if (operation.inputs.size() != 1 || convolution.depthwise || isSparse ||
        !(readsImage || narrowAndStrided))
        return false;
    for (const int count : {4, 2, 1}) {
        const bool tooWide = count * convolution.window.x.stride * source.strides[ColumnAxis] > widestPixel ||
                             count * operation.output.shape[ChannelAxis] > (readsImage ? 2 : 1) * widestPixel;
        if ((count > 1 && tooWide) || !canWiden(operation, convolution, count)) continue;
        widen(operation, convolution, count);
        return true;
    }
    return false;
}

}  // namespace

void roundUpChannels(Plan& plan) {
    std::vector<int> writers(plan.buffers.size());
    for (const Operation& operation : plan.operations) ++writers[operation.output.buffer];
    for (Operation& operation : plan.operations) {
        View& output = operation.output;
        if (!std::holds_alternative<Convolution>(operation.parameters) || !isPacked(output.tensor()))
            continue;
        const int64_t channels = output.shape[ChannelAxis];
        const int64_t padded = output.strides[ColumnAxis];
        const bool ownsPadding = writers[output.buffer] == 1 && output.offset == 0 && padded > channels &&
                                 padded - channels < channelGroup;
        if (!ownsPadding) continue;
        operation.weights.resize(operation.weights.size() / channels * padded);
        operation.bias.resize(padded);
        output.shape[ChannelAxis] = padded;
        output.strides[ChannelAxis] = 1;
    }
}

void widenPixels(Plan& plan) {
    std::vector<Operation> operations;
    for (Operation& operation : plan.operations) {
        if (auto* convolution = std::get_if<Convolution>(&operation.parameters)) {
            const View source = operation.inputs.front();
            const bool readsImage = source == plan.pictureBehind(source);
            if (!widenIfGainful(operation, *convolution, readsImage) && readsImage) {
                operation.inputs.front() = plan.allocatePacked(source.shape);
                operations.push_back({operation.name, Elementwise{}, {source}, operation.inputs.front()});
            }
        }
        operations.push_back(std::move(operation));
    }
    plan.operations = std::move(operations);
}

}  // namespace framemill::network

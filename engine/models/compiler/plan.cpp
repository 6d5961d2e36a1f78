#include "engine/models/compiler/plan.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <ranges>

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace framemill::network {
namespace {

int64_t roundUp(int64_t value, int64_t unit) {
    return (value + unit - 1) / unit * unit;
}

std::string describe(const Convolution& convolution, const Operation& operation) {
    Shape sources;
    for (const View& input : operation.inputs) sources.push_back(input.shape[ChannelAxis]);
    if (convolution.residual != Residual::None) sources.pop_back();
    const Shape& shape = operation.output.shape;
    return fmt::format("{} {}x{}/{} {}>{} {}x{}{}", convolution.depthwise ? "depthwise" : "convolution",
                       convolution.window.y.size, convolution.window.x.size, convolution.window.y.stride,
                       fmt::join(sources, "+"), shape[ChannelAxis], shape[RowAxis], shape[ColumnAxis],
                       convolution.residual == Residual::None ? "" : " residual");
}

}  // namespace

View Plan::allocate(Storage storage, DataType type, const Shape& shape, std::vector<size_t> order) {
    if (order.empty()) {
        order.resize(shape.size());
        std::iota(order.begin(), order.end(), size_t{0});
    }
    constexpr int64_t sector = 32;
    const int64_t bytes = roundUp(elementCount(shape) * byteSize(type), sector);
    View view{buffers.size(), type, 0, shape, Shape(shape.size())};
    int64_t stride = 1;
    for (const size_t axis : std::views::reverse(order)) {
        view.strides[axis] = stride;
        stride *= shape[axis];
    }
    buffers.push_back({storage, bytes, 0, {}});
    if (storage == Storage::Constant) buffers.back().contents.resize(static_cast<size_t>(bytes));
    return view;
}

View Plan::allocatePacked(const Shape& shape) {
    Shape padded = shape;
    padded[ChannelAxis] = roundUp(shape[ChannelAxis], channelGroup);
    return allocate(Storage::Activation, DataType::Float16, padded, {0, RowAxis, ColumnAxis, ChannelAxis})
        .sliced(ChannelAxis, 0, shape[ChannelAxis]);
}

std::optional<View> Plan::pictureBehind(const View& view) const {
    for (const PlanPort& input : inputs)
        if (input.view.buffer == view.buffer && input.view.type == DataType::Float16) return input.view;
    return std::nullopt;
}

std::vector<std::byte> Plan::packConstants() const {
    std::vector<std::byte> packed(static_cast<size_t>(constantBytes));
    for (const Buffer& buffer : buffers)
        if (!buffer.contents.empty()) std::ranges::copy(buffer.contents, packed.begin() + buffer.offset);
    return packed;
}

Tensor Plan::bind(const View& view, const Memory& memory) const {
    const Buffer& buffer = buffers[view.buffer];
    if (isConstant(view)) return view.tensor(memory.constants + buffer.offset, 0);
    return view.tensor(memory.arena + buffer.offset * memory.capacity, buffer.bytes);
}

Operands Plan::bind(const Operation& operation, const Memory& memory) const {
    Operands operands;
    for (const View& view : operation.inputs) operands.inputs[operands.inputCount++] = bind(view, memory);
    operands.output = bind(operation.output, memory);
    return operands;
}

void mergeAxes(Operation& operation) {
    const Parameters& parameters = operation.parameters;
    std::vector<View*> views{&operation.output};
    for (View& input : operation.inputs) views.push_back(&input);
    const size_t rank = operation.output.rank();
    if (std::holds_alternative<Elementwise>(parameters) || std::holds_alternative<Gather>(parameters))
        mergeAxes(views, rank);
    else if (std::holds_alternative<RowWise>(parameters) || std::holds_alternative<TopK>(parameters))
        mergeAxes(views, rank - 1);
    else if (std::holds_alternative<MatrixProduct>(parameters) ||
             std::holds_alternative<Attention>(parameters))
        mergeAxes(views, rank - 2);
    require(operation.output.rank() <= maxRank, "a tensor has too many axes");
}

double workOf(const Operation& operation) {
    constexpr double perOperation = 4096, perElement = 32;
    const Parameters& parameters = operation.parameters;
    const auto outputs = double(operation.output.count());
    double elements = outputs, products = 0;
    for (const View& input : operation.inputs) elements = std::max(elements, double(input.count()));
    if (std::holds_alternative<Convolution>(parameters))
        products = outputs * double(operation.weights.size()) / double(operation.bias.size());
    else if (std::holds_alternative<MatrixProduct>(parameters) ||
             std::holds_alternative<Attention>(parameters))
        products = outputs * double(operation.inputs.front().shape.back());
    else if (const auto* pool = std::get_if<Pool>(&parameters))
        products = outputs * 4 * pool->window.taps();
    else if (std::holds_alternative<TopK>(parameters) || std::holds_alternative<Resize>(parameters))
        products = elements * 8 * perElement;
    return perOperation + perElement * elements + products;
}

std::string describe(const Operation& operation) {
    if (const auto* convolution = std::get_if<Convolution>(&operation.parameters))
        return describe(*convolution, operation);
    static constexpr std::array kinds{"elementwise", "convolution", "pool",  "resize",         "grid sample",
                                      "gather",      "row-wise",    "top-k", "matrix product", "attention"};
    static_assert(kinds.size() == std::variant_size_v<Parameters>);
    return fmt::format("{} {}", kinds[operation.parameters.index()], fmt::join(operation.output.shape, "x"));
}

}  // namespace framemill::network

#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "kernels/network/tensor.h"

namespace framemill::network {

using Shape = std::vector<int64_t>;

/// Throws UnsupportedModel with `fault` unless the condition holds.
void require(bool condition, std::string_view fault);

/// Throws UnsupportedModel if it is too large for the kernels' 32-bit offsets.
int64_t elementCount(const Shape& shape);

/// The shape that both broadcast to. Throws UnsupportedModel if there is none.
Shape broadcastShape(Shape a, Shape b);

/// One image's tensor, as addresses in a buffer of a Plan. Its methods move no data.
struct View {
    size_t buffer = 0;
    DataType type = DataType::Float32;
    int64_t offset = 0;  ///< In elements, as are the strides.
    Shape shape;
    Shape strides;

    bool operator==(const View&) const = default;

    size_t rank() const { return shape.size(); }
    int64_t count() const { return elementCount(shape); }

    View transposed(const std::vector<size_t>& order) const;
    View withAxisLast(size_t axis) const;
    View sliced(size_t axis, int64_t start, int64_t extent, int64_t step = 1) const;
    View broadcast(const Shape& to) const;

    /// The same elements in the same row-major order; nothing if no strides can give that.
    std::optional<View> reshaped(const Shape& to) const;

    /// Where these elements are once each element of `from` is replaced by its counterpart in
    /// `to`. Nothing if one of them is not in `from`, or if no strides can reach them all.
    std::optional<View> relocated(View from, View to) const;

    /// The view over a buffer that begins at `memory`; without it, good for its layout alone.
    Tensor tensor(std::byte* memory = nullptr, int64_t imageBytes = 0) const;
};

/// Axes from that with the longest stride to that with the shortest.
std::vector<size_t> memoryOrder(const View& view);

/// Rewrites the first `axes` axes of views that agree in them, so that there are as few as can be,
/// in the memory order of the first view. Elements that corresponded still do.
void mergeAxes(std::span<View* const> views, size_t axes);

}  // namespace framemill::network

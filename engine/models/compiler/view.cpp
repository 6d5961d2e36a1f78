#include "engine/models/compiler/view.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <string>

#include "engine/base/errors.h"

namespace framemill::network {
namespace {

std::vector<size_t> allAxes(size_t rank) {
    std::vector<size_t> axes(rank);
    std::iota(axes.begin(), axes.end(), size_t{0});
    return axes;
}

/// Whether each axis steps over all the later ones, so that no two elements share an address.
bool isNested(const View& view) {
    int64_t span = 1;
    for (size_t axis = view.rank(); axis-- > 0;) {
        if (view.strides[axis] < span) return false;
        span += (view.shape[axis] - 1) * view.strides[axis];
    }
    return true;
}

}  // namespace

void require(bool condition, std::string_view fault) {
    if (!condition) throw UnsupportedModel(std::string(fault));
}

int64_t elementCount(const Shape& shape) {
    constexpr int64_t limit = int64_t{1} << 29;
    constexpr size_t mostAxes = 32;
    require(shape.size() <= mostAxes, "a tensor has too many axes");
    int64_t span = 1;  // An empty tensor has strides too.
    for (const int64_t extent : shape) {
        require(extent >= 0 && extent < limit && span * extent < limit,
                "a tensor is too large, or has a negative extent");
        span *= std::max<int64_t>(extent, 1);
    }
    return std::ranges::count(shape, 0) > 0 ? 0 : span;
}

Shape broadcastShape(Shape a, Shape b) {
    if (a.size() < b.size()) std::swap(a, b);
    b.insert(b.begin(), a.size() - b.size(), 1);
    for (size_t axis = 0; axis < a.size(); ++axis) {
        require(a[axis] == b[axis] || a[axis] == 1 || b[axis] == 1, "the shapes do not agree");
        if (a[axis] == 1) a[axis] = b[axis];
    }
    return a;
}

View View::transposed(const std::vector<size_t>& order) const {
    require(std::ranges::is_permutation(order, allAxes(rank())), "the axes are not a permutation");
    View result = *this;
    for (size_t axis = 0; axis < rank(); ++axis) {
        result.shape[axis] = shape[order[axis]];
        result.strides[axis] = strides[order[axis]];
    }
    return result;
}

View View::withAxisLast(size_t axis) const {
    std::vector<size_t> order = allAxes(rank());
    std::erase(order, axis);
    order.push_back(axis);
    return transposed(order);
}

View View::sliced(size_t axis, int64_t start, int64_t extent, int64_t step) const {
    const auto inside = [&](int64_t index) { return index >= 0 && index < shape.at(axis); };
    require(extent == 0 || (extent > 0 && inside(start) && inside(start + (extent - 1) * step)),
            "a slice reaches outside its tensor");
    View result = *this;
    result.offset += start * strides.at(axis);
    result.shape[axis] = extent;
    result.strides[axis] *= step;
    return result;
}

View View::broadcast(const Shape& to) const {
    require(broadcastShape(shape, to) == to, "the shapes do not agree");
    View result{buffer, type, offset, to, Shape(to.size(), 0)};
    for (size_t axis = 0; axis < rank(); ++axis)
        if (shape[axis] != 1) result.strides[to.size() - rank() + axis] = strides[axis];
    return result;
}

std::optional<View> View::reshaped(const Shape& to) const {
    require(elementCount(to) == count(), "the new shape has another number of elements");
    View result{buffer, type, offset, to, Shape(to.size(), 0)};
    if (count() == 0) return result;
    // From the innermost axis out, each new axis is cut from a run of evenly spaced elements.
    size_t source = rank();
    int64_t run = 1;
    int64_t stride = 0;
    for (size_t axis = to.size(); axis-- > 0;) {
        while (run % to[axis] != 0) {
            if (shape[--source] == 1) continue;
            if (run == 1) stride = strides[source];
            if (strides[source] != stride * run) return std::nullopt;
            run *= shape[source];
        }
        result.strides[axis] = to[axis] == 1 ? 0 : stride;
        stride *= to[axis];
        run /= to[axis];
    }
    return result;
}

std::optional<View> View::relocated(View from, View to) const {
    mergeAxes(std::array{&from, &to}, from.rank());
    if (buffer != from.buffer || !isNested(from)) return std::nullopt;

    // A distance is written in the coordinates of `from`. The mapping is linear if no coordinate
    // ever carries over into the next.
    Shape furthest(from.rank(), 0);
    bool exact = true;
    const auto translate = [&](int64_t distance, int64_t times) {
        exact = exact && distance >= 0;
        int64_t translated = 0;
        for (size_t axis = 0; axis < from.rank(); ++axis) {
            const int64_t steps = distance / from.strides[axis];
            distance %= from.strides[axis];
            furthest[axis] += steps * times;
            exact = exact && furthest[axis] < from.shape[axis];
            translated += steps * to.strides[axis];
        }
        exact = exact && distance == 0;
        return translated;
    };
    View result{to.buffer, to.type, to.offset + translate(offset - from.offset, 1), shape, strides};
    for (size_t axis = 0; axis < rank(); ++axis)
        result.strides[axis] = shape[axis] == 1 ? 0 : translate(strides[axis], shape[axis] - 1);
    return exact ? std::optional(result) : std::nullopt;
}

Tensor View::tensor(std::byte* memory, int64_t imageBytes) const {
    require(rank() <= maxRank, "a tensor has too many axes");
    const auto address =
        reinterpret_cast<uintptr_t>(memory) + static_cast<uintptr_t>(offset * byteSize(type));
    // NOLINTNEXTLINE(performance-no-int-to-ptr): pointer arithmetic may not start from null.
    Tensor result{reinterpret_cast<std::byte*>(address), imageBytes, type, static_cast<int>(rank())};
    for (size_t axis = 0; axis < rank(); ++axis) {
        result.shape[axis] = static_cast<int>(shape[axis]);
        result.strides[axis] = shape[axis] == 1 ? 0 : static_cast<int>(strides[axis]);
    }
    return result;
}

std::vector<size_t> memoryOrder(const View& view) {
    std::vector<size_t> order = allAxes(view.rank());
    // An axis that goes nowhere is outermost, so that the last axis is the one that is dense.
    std::ranges::stable_sort(order, std::greater{}, [&](size_t axis) {
        return view.shape[axis] == 1 || view.strides[axis] == 0 ? INT64_MAX : view.strides[axis];
    });
    return order;
}

void mergeAxes(std::span<View* const> views, size_t axes) {
    std::vector<View> merged;
    for (const View* view : views) merged.push_back({view->buffer, view->type, view->offset, {}, {}});

    for (const size_t axis : memoryOrder(*views.front())) {
        const int64_t extent = views.front()->shape[axis];
        if (axis >= axes || extent == 1) continue;
        bool continues = merged.front().rank() > 0;
        for (size_t i = 0; continues && i < views.size(); ++i)
            continues = merged[i].strides.back() == views[i]->strides[axis] * extent;
        for (size_t i = 0; i < views.size(); ++i) {
            if (!continues) {
                merged[i].shape.push_back(1);
                merged[i].strides.push_back(0);
            }
            merged[i].shape.back() *= extent;
            merged[i].strides.back() = views[i]->strides[axis];
        }
    }
    for (size_t i = 0; i < views.size(); ++i) {
        for (size_t axis = axes; axis < views[i]->rank(); ++axis) {
            merged[i].shape.push_back(views[i]->shape[axis]);
            merged[i].strides.push_back(views[i]->strides[axis]);
        }
        *views[i] = std::move(merged[i]);
    }
}

}  // namespace framemill::network

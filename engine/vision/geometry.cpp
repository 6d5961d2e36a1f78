#include "engine/vision/geometry.h"

#include <algorithm>
#include <cmath>

namespace framemill::inline vision {

Rect Rect::intersected(const Rect& other) const {
    const int left = std::max(x, other.x), top = std::max(y, other.y);
    const Rect shared{left, top, std::min(right(), other.right()) - left,
                      std::min(bottom(), other.bottom()) - top};
    return shared.empty() ? Rect{} : shared;
}

Rect Rect::united(const Rect& other) const {
    if (empty()) return other;
    if (other.empty()) return *this;
    const int left = std::min(x, other.x), top = std::min(y, other.y);
    return {left, top, std::max(right(), other.right()) - left, std::max(bottom(), other.bottom()) - top};
}

Box Box::united(const Box& other) const {
    return {std::min(x1, other.x1), std::min(y1, other.y1), std::max(x2, other.x2), std::max(y2, other.y2)};
}

Box Box::intersected(const Box& other) const {
    const Box shared{std::max(x1, other.x1), std::max(y1, other.y1), std::min(x2, other.x2),
                     std::min(y2, other.y2)};
    return shared.width() > 0 && shared.height() > 0 ? shared : Box{};
}

double Box::shareWithin(const Box& other) const {
    const double shared = intersected(other).area();
    return shared > 0 ? shared / area() : 0;
}

double intersectionOverUnion(const Box& first, const Box& second) {
    const double width = std::min(first.x2, second.x2) - std::max(first.x1, second.x1);
    const double height = std::min(first.y2, second.y2) - std::max(first.y1, second.y1);
    if (width <= 0 || height <= 0) return 0;
    const double shared = width * height;
    return shared / (first.area() + second.area() - shared);
}

int roundToInt(double value) {
    return truncateToInt(std::nearbyint(value));
}

int truncateToInt(double value) {
    // Small enough that sums and differences of a few coordinates cannot overflow.
    constexpr double limit = 1 << 28;
    return std::isnan(value) ? 0 : int(std::clamp(value, -limit, limit));
}

}  // namespace framemill::inline vision

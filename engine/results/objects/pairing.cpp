#include "engine/results/objects/pairing.h"

#include <algorithm>
#include <cstdint>
#include <set>
#include <span>

namespace framemill::results::objects {

std::optional<PointF> commonShift(const std::vector<Pairing>& pairings) {
    constexpr size_t mostTried = 256;
    constexpr double nearlyAsMany = 0.9, leastAgreeing = 3;
    std::vector<std::pair<double, PointF>> tried;
    double most = 0;
    // Each true pair has the shift, so the first few detections are enough to meet it.
    for (const Pairing& pairing : std::span(pairings).first(std::min(pairings.size(), mostTried))) {
        size_t agreeing = 0, last = SIZE_MAX;
        for (const Pairing& other : pairings)
            if (other.seen != last &&
                other.distanceAfter(pairing.offset) <= std::max(1.0, other.tolerance / 4)) {
                ++agreeing;
                last = other.seen;
            }
        most = std::max(most, tried.emplace_back(double(agreeing), pairing.offset).first);
    }
    std::set<size_t> paired;
    for (const Pairing& pairing : pairings) paired.insert(pairing.seen);
    if (most < std::max(leastAgreeing, double(paired.size()) / 2)) return std::nullopt;
    std::erase_if(tried, [&](const auto& entry) { return entry.first < nearlyAsMany * most; });
    const auto lengthOf = [](const auto& entry) { return std::hypot(entry.second.x, entry.second.y); };
    return std::ranges::min(tried, {}, lengthOf).second;
}

bool haveLikeSizes(double first, double second, bool isSameClass) {
    // A model may call a van a car in one picture and a truck in the next, but its size stays.
    return std::max(first / second, second / first) <= (isSameClass ? 2.5 : 1.6);
}

}  // namespace framemill::results::objects

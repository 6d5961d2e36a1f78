#include <algorithm>
#include <numeric>

#include "engine/results/summary/summary.h"

namespace framemill::results::objects {

std::optional<Speeds> speedsOf(const ObjectSet& set, std::span<const ObjectIndex> objects) {
    std::vector<float> speeds;
    for (const ObjectIndex index : objects)
        if (const float speed = set.objects[index].speed; !std::isnan(speed)) speeds.push_back(speed);
    if (speeds.empty()) return std::nullopt;
    const double mean = std::accumulate(speeds.begin(), speeds.end(), 0.0) / double(speeds.size());
    const double rank = 0.85 * double(speeds.size() - 1);
    const auto below = speeds.begin() + ptrdiff_t(rank);
    std::ranges::nth_element(speeds, below);
    const double above = below + 1 == speeds.end() ? *below : *std::min_element(below + 1, speeds.end());
    return Speeds{std::ssize(speeds), mean, std::lerp(double(*below), above, rank - std::floor(rank))};
}

Totals totalsOf(const ObjectSet& set, const Filter& filter) {
    const Sieve sieve(set, filter);
    Totals totals;
    std::vector<ObjectIndex> tracks;
    for (ObjectIndex index = 0; index < std::ssize(set.objects); ++index) {
        const Object& object = set.objects[index];
        if (!sieve.keeps(object)) continue;
        ++totals.objects;
        totals.confirmed += object.verdict == Verdict::Right;
        totals.isLowerBound |= object.kind == Object::Kind::AtLeast;
        if (object.kind == Object::Kind::Track) tracks.push_back(index);
        if (const Place* place = set.placeOf(object)) {
            ++totals.placed;
            totals.area += place->area;
        }
    }
    totals.tracks = std::ssize(tracks);
    totals.speeds = speedsOf(set, tracks);
    for (const int32_t index : selectEvents(set, filter)) {
        ++totals.events;
        totals.individuals += set.events[index].largestCount;
    }
    return totals;
}

}  // namespace framemill::results::objects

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

Bound boundOf(const ObjectSet& set, const Filter& filter, Unit unit) {
    const auto setsBound = [](const Caveat& caveat) {
        using enum Caveat::Kind;
        return caveat.kind == UntrackedVideos || caveat.kind == CrowdedInputs ||
               caveat.kind == CopiedInputs || caveat.kind == UnplacedPhotos || caveat.kind == StackedMaps;
    };
    if (std::ranges::none_of(set.caveats, setsBound)) return Bound::Exact;
    const Sieve sieve(set, filter);
    // An event counts the most that one picture shows, which needs no tracker, and repeats only in a copy.
    const bool isOfEvents = unit != Unit::Objects;
    bool mayBeMore = false, mayRepeat = false, hasSeveralInputs = false;
    for (int32_t index = 0; index < std::ssize(set.inputs) && !mayBeMore && unit != Unit::Events; ++index)
        if (const Input& input = *set.inputs[index]; input.lacksObjects())
            for (PictureRef ref{index, 0}; ref.picture < std::ssize(input.pictures) && !mayBeMore;
                 ++ref.picture)
                mayBeMore = sieve.keeps(ref);
    int32_t lastInput = -1;
    for (const Object& object : set.objects) {
        if (!sieve.keeps(object)) continue;
        mayBeMore |= !isOfEvents && object.kind == Object::Kind::AtLeast;
        mayRepeat |= object.mayRepeat && (!isOfEvents || set.origins[object.best.input].isCopy);
        hasSeveralInputs |= lastInput >= 0 && lastInput != object.best.input;
        lastInput = object.best.input;
    }
    if (mayRepeat && hasSeveralInputs) return mayBeMore ? Bound::Uncertain : Bound::AtMost;
    return mayBeMore ? Bound::AtLeast : Bound::Exact;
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

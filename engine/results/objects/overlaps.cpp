// The objects of drone photos: detections that lie on one spot of ground are one thing.

#include <algorithm>
#include <numbers>
#include <set>
#include <tuple>

#include "engine/results/objects/building.h"

namespace framemill::results::objects {
namespace {

/// In metres. Nothing farther apart is merged, however uncertain its place.
constexpr double farthestMerge = 20;
/// Photos that are further apart in time are of another survey.
constexpr double longestSurveySeconds = 6 * 3600;

struct Spot {
    std::vector<SightingRef> sightings;
    /// These three are of the sighting that is placed best.
    Place place;
    int32_t classIndex = 0;
    double time = NAN;
    bool isWrong = false;
    /// In metres, from its place to where it lies among the other spots, whose photos had other errors.
    PointF shift;

    double size() const { return std::sqrt(place.width * place.height); }
};

/// A detection of the next photo, and a known spot that it may be.
struct Pairing {
    size_t seen = 0;
    size_t known = 0;
    /// In metres, from the first to the second after its shift.
    PointF offset;
    /// How far the two may be apart once the photo's own error is taken out.
    double tolerance = 0;
    bool isSameClass = false;

    double distanceAfter(PointF shift) const { return std::hypot(offset.x - shift.x, offset.y - shift.y); }
};

/// Most of a photo's error moves all that it shows alike, and may exceed the distance between two neighbours.
/// This is the smallest shift that brings nearly as many pairs together as any does. Nothing unless half of
/// the detections that have a pairing agree on it, since a few do so by chance.
std::optional<PointF> commonShift(const std::vector<Pairing>& pairings) {
    constexpr size_t mostTried = 256;
    constexpr double nearlyAsMany = 0.9, leastAgreeing = 3;
    std::vector<std::pair<double, PointF>> tried;
    double most = 0;
    // Each true pair has the shift, so the first few detections are enough to meet it.
    for (const Pairing& pairing : std::span(pairings).first(std::min(pairings.size(), mostTried))) {
        const auto agreeing = std::ranges::count_if(pairings, [&](const Pairing& other) {
            return other.distanceAfter(pairing.offset) <= std::max(1.0, other.tolerance / 4);
        });
        most = std::max(most, tried.emplace_back(double(agreeing), pairing.offset).first);
    }
    std::set<size_t> paired;
    for (const Pairing& pairing : pairings) paired.insert(pairing.seen);
    if (most < std::max(leastAgreeing, double(paired.size()) / 2)) return std::nullopt;
    std::erase_if(tried, [&](const auto& entry) { return entry.first < nearlyAsMany * most; });
    const auto lengthOf = [](const auto& entry) { return std::hypot(entry.second.x, entry.second.y); };
    return std::ranges::min(tried, {}, lengthOf).second;
}

class SpotMap {
public:
    /// Each of one photo's detections joins a different spot, or becomes one.
    void addPhoto(std::vector<Spot> seen) {
        std::vector<Pairing> pairings = pairingsOf(seen);
        const std::optional<PointF> common = commonShift(pairings);
        const PointF shift = common.value_or(PointF());
        std::ranges::stable_sort(pairings, {}, [&](const Pairing& pairing) {
            return pairing.distanceAfter(shift) + (pairing.isSameClass ? 0 : 1);
        });
        for (const Pairing& pairing : pairings) {
            Spot &spot = m_spots[pairing.known], &next = seen[pairing.seen];
            if (next.sightings.empty() || spot.sightings.back().input == next.sightings.front().input ||
                (common && pairing.distanceAfter(shift) > pairing.tolerance))
                continue;
            spot.sightings.push_back(std::exchange(next.sightings, {}).front());
            if (next.place.radius >= spot.place.radius) continue;
            std::erase(m_cells[cellOf(spot)], pairing.known);
            spot.shift = pairing.offset;
            std::tie(spot.place, spot.classIndex, spot.time) =
                std::tie(next.place, next.classIndex, next.time);
            m_cells[cellOf(spot)].push_back(pairing.known);
        }
        for (Spot& spot : seen) {
            if (spot.sightings.empty()) continue;
            spot.shift = shift;
            m_cells[cellOf(spot)].push_back(m_spots.size());
            m_spots.push_back(std::move(spot));
        }
    }

    const std::vector<Spot>& spots() const { return m_spots; }

private:
    using Cell = std::pair<int, int>;

    /// Spots that may merge lie in neighbouring cells. East and west are folded together, so that the date
    /// line is no edge, and cells are wider than high, since they slant far from Greenwich.
    static Cell cellOf(const Spot& spot) {
        constexpr double radian = 180 / std::numbers::pi, cellsInRadian = 6.3e6 / farthestMerge;
        const double latitude = spot.place.position.latitude / radian;
        const double fromGreenwich = std::abs(spot.place.position.longitude) / radian;
        return {int(std::floor(latitude * cellsInRadian)),
                int(std::floor(fromGreenwich * std::cos(latitude) * cellsInRadian / 4))};
    }

    std::vector<Pairing> pairingsOf(const std::vector<Spot>& seen) const {
        std::vector<Pairing> pairings;
        for (size_t index = 0; index < seen.size(); ++index) {
            const auto [row, column] = cellOf(seen[index]);
            for (int near = 0; near < 9; ++near) {
                const auto cell = m_cells.find({row + near / 3 - 1, column + near % 3 - 1});
                if (cell == m_cells.end()) continue;
                for (const size_t known : cell->second)
                    if (const auto pairing = pair(seen[index], index, known)) pairings.push_back(*pairing);
            }
        }
        return pairings;
    }

    std::optional<Pairing> pair(const Spot& next, size_t seen, size_t known) const {
        const Spot& spot = m_spots[known];
        const bool isSameClass = next.classIndex == spot.classIndex;
        // A model may call a van a car in one photo and a truck in the next, but its size stays.
        const double growth = std::max(next.size() / spot.size(), spot.size() / next.size());
        if (next.isWrong != spot.isWrong || !(growth <= (isSameClass ? 2.5 : 1.6)) ||
            std::abs(next.time - spot.time) > longestSurveySeconds)
            return std::nullopt;
        const double reach =
            std::min<double>(std::hypot(next.place.radius, spot.place.radius), farthestMerge);
        const double tolerance = std::max(reach, spot.size()) / 2;
        const PointF apart = metresBetween(next.place.position, spot.place.position);
        if (std::hypot(apart.x, apart.y) > std::max(reach, tolerance)) return std::nullopt;
        return Pairing{seen, known, {apart.x + spot.shift.x, apart.y + spot.shift.y}, tolerance, isSameClass};
    }

    std::vector<Spot> m_spots;
    std::map<Cell, std::vector<size_t>> m_cells;
};

}  // namespace

void addGroundObjects(ObjectMaker& maker, const std::stop_token& stop) {
    const ObjectSet& set = maker.set();
    SpotMap map;
    for (int32_t index = 0; index < std::ssize(set.inputs); ++index) {
        const Input& photo = *set.inputs[index];
        if (!photo.ground.pose) continue;
        if (stop.stop_requested()) throw Stopped();
        std::vector<Spot> seen;
        for (SightingRef ref{index, 0}; ref.index < std::ssize(photo.sightings); ++ref.index) {
            const Sighting& sighting = photo.sightings[ref.index];
            if (sighting.output != set.output) continue;
            if (const std::optional<Place> place = photo.ground.placeOf(sighting.box(), sighting.fill))
                seen.push_back({std::vector{ref}, *place, maker.classOf(sighting), set.origins[index].start,
                                sighting.verdict == Verdict::Wrong});
            else
                maker.add({&ref, 1}, Object::Kind::Still);
        }
        map.addPhoto(std::move(seen));
    }
    for (const Spot& spot : map.spots()) maker.add(spot.sightings, Object::Kind::Still, spot.place);
}

}  // namespace framemill::results::objects

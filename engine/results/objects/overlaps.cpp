// The objects of drone photos: detections that lie on one spot of ground are one thing.

#include <algorithm>
#include <array>
#include <numbers>

#include "engine/results/objects/building.h"
#include "engine/results/objects/pairing.h"

namespace framemill::results::objects {
namespace {

/// In metres. Nothing farther apart is merged, however uncertain its place.
constexpr double farthestMerge = 20;

/// A detection on the ground.
struct GroundView {
    SightingRef sighting;
    Place place;
    int32_t classIndex = 0;
    double time = NAN;
    bool isWrong = false;
    /// In metres, from its place to where it lies among the views of other photos, which had other errors.
    PointF shift;
    size_t spot = 0;

    double size() const { return std::sqrt(place.width * place.height); }
};

/// One thing. The next photo is compared with two of its views: the one that is placed best, and the latest,
/// since photos that follow one another share most of their error.
struct Spot {
    std::vector<SightingRef> sightings;
    size_t best = 0;
    size_t latest = 0;
};

class SpotMap {
public:
    /// Each of one photo's detections joins a different spot, or becomes one.
    void addPhoto(std::vector<GroundView> seen) {
        std::vector<Pairing> pairings = pairingsOf(seen);
        const std::optional<PointF> common = commonShift(pairings);
        const PointF shift = common.value_or(PointF());
        for (GroundView& view : seen) view.shift = shift;
        std::ranges::stable_sort(pairings, {}, [&](const Pairing& pairing) {
            return pairing.distanceAfter(shift) + (pairing.isSameClass ? 0 : 1);
        });
        std::vector<bool> hasJoined(seen.size());
        for (const Pairing& pairing : pairings) {
            const size_t spot = m_views[pairing.known].spot;
            if (hasJoined[pairing.seen] ||
                m_spots[spot].sightings.back().input == seen[pairing.seen].sighting.input ||
                (common && pairing.distanceAfter(shift) > pairing.tolerance))
                continue;
            hasJoined[pairing.seen] = true;
            join(spot, seen[pairing.seen]);
        }
        for (size_t index = 0; index < seen.size(); ++index) {
            if (hasJoined[index]) continue;
            const size_t view = enter(m_spots.size(), seen[index]);
            m_spots.push_back({{seen[index].sighting}, view, view});
        }
    }

    void makeObjects(ObjectMaker& maker) const {
        for (const Spot& spot : m_spots)
            maker.add(spot.sightings, Object::Kind::Still, m_views[spot.best].place);
    }

private:
    using Cell = std::pair<int, int>;

    /// Views that may merge lie in neighbouring cells. East and west are folded together, so that the date
    /// line is no edge, and cells are wider than high, since they slant far from Greenwich.
    static Cell cellOf(const GroundView& view) {
        constexpr double radian = 180 / std::numbers::pi, cellsInRadian = 6.3e6 / farthestMerge;
        const double latitude = view.place.position.latitude / radian;
        const double fromGreenwich = std::abs(view.place.position.longitude) / radian;
        return {int(std::floor(latitude * cellsInRadian)),
                int(std::floor(fromGreenwich * std::cos(latitude) * cellsInRadian / 4))};
    }

    size_t enter(size_t spot, const GroundView& view) {
        m_cells[cellOf(view)].push_back(m_views.size());
        m_views.emplace_back(view).spot = spot;
        return m_views.size() - 1;
    }

    void join(size_t index, const GroundView& view) {
        Spot& spot = m_spots[index];
        const std::array before{spot.best, spot.latest};
        spot.sightings.push_back(view.sighting);
        spot.latest = enter(index, view);
        if (view.place.radius < m_views[spot.best].place.radius) spot.best = spot.latest;
        for (const size_t earlier : before)
            if (earlier != spot.best) std::erase(m_cells[cellOf(m_views[earlier])], earlier);
    }

    /// In the order of `seen`.
    std::vector<Pairing> pairingsOf(const std::vector<GroundView>& seen) const {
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

    std::optional<Pairing> pair(const GroundView& next, size_t seen, size_t known) const {
        const GroundView& other = m_views[known];
        const bool isSameClass = next.classIndex == other.classIndex;
        if (next.isWrong != other.isWrong || !haveLikeSizes(next.size(), other.size(), isSameClass) ||
            std::abs(next.time - other.time) > longestSurveySeconds)
            return std::nullopt;
        const double reach =
            std::min<double>(std::hypot(next.place.radius, other.place.radius), farthestMerge);
        const double tolerance = std::max(reach, other.size()) / 2;
        const PointF apart = metresBetween(next.place.position, other.place.position);
        if (std::hypot(apart.x, apart.y) > std::max(reach, tolerance)) return std::nullopt;
        return Pairing{
            seen, known, {apart.x + other.shift.x, apart.y + other.shift.y}, tolerance, isSameClass};
    }

    std::vector<Spot> m_spots;
    std::vector<GroundView> m_views;
    /// The best and the latest views.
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
        std::vector<GroundView> seen;
        for (SightingRef ref{index, 0}; ref.index < std::ssize(photo.sightings); ++ref.index) {
            const Sighting& sighting = photo.sightings[ref.index];
            if (sighting.output != set.output) continue;
            if (const std::optional<Place> place = photo.ground.placeOf(sighting.box(), sighting.fill))
                seen.push_back({ref, *place, maker.classOf(sighting), set.origins[index].start,
                                sighting.verdict == Verdict::Wrong});
            else
                maker.add({&ref, 1}, Object::Kind::Still);
        }
        map.addPhoto(std::move(seen));
    }
    map.makeObjects(maker);
}

}  // namespace framemill::results::objects

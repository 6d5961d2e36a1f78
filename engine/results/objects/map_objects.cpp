// The objects of georeferenced pictures. As with drone photos, detections on one spot of ground are one
// thing. But maps are exact enough to compare boxes, and their edges cut things into pieces.

#include <algorithm>
#include <numeric>

#include "engine/results/objects/building.h"
#include "engine/results/objects/map_relation.h"
#include "engine/results/objects/pairing.h"
#include "engine/vision/box_index.h"

namespace framemill::results::objects {
namespace {

/// In metres: how far a thing may lie from itself in two mosaics, and how far once they are lined up.
constexpr double mostMosaicOffset = 5, mostMosaicWarp = 1;

/// A detection on a map.
struct MapView {
    SightingRef sighting;
    /// Indexes the site's maps.
    size_t map = 0;
    /// In its map's pixels.
    Box box;
    int32_t classIndex = 0;
    bool isWrong = false;
};

/// The views of one map that lie near another, with their boxes in the pixels of the first of the two.
struct Margin {
    std::vector<size_t> views;
    std::vector<Box> boxes;
};

/// Two views that may be of one thing.
struct MapMatch {
    size_t first = 0;
    size_t second = 0;
    double likeness = 0;
};

/// A box that an edge cuts goes on a little beyond it, so that the pieces in two tiles overlap even if the
/// tiles do not.
Box beyondEdges(const Box& box, Size size) {
    const Box far = Box::around(Rect::covering(size)).grown(edgeSlack);
    return {box.x1 <= edgeSlack ? far.x1 : box.x1, box.y1 <= edgeSlack ? far.y1 : box.y1,
            box.x2 >= size.width - edgeSlack ? far.x2 : box.x2,
            box.y2 >= size.height - edgeSlack ? far.y2 : box.y2};
}

/// Above 0 if two boxes agree in `shared`, which is all that both maps show.
double agreementOf(const Box& first, const Box& second, const Box& shared, bool isSameClass) {
    const Box one = first.intersected(shared), other = second.intersected(shared);
    const double overlap = intersectionOverUnion(one, other);
    if (!isSameClass) return overlap >= 0.5 ? overlap / 2 : 0;
    // The tip of a round thing has a smaller box than the part of the whole thing's box that it lies in.
    const bool isWithin = std::max(one.shareWithin(other), other.shareWithin(one)) >= 0.7;
    return overlap >= 0.3 || isWithin ? overlap : 0;
}

double areaUnder(const std::vector<Box>& boxes) {
    std::vector<double> sides;
    for (const Box& box : boxes) sides.insert(sides.end(), {box.x1, box.x2});
    std::ranges::sort(sides);
    std::vector<Box> fromTop = boxes;
    std::ranges::sort(fromTop, {}, &Box::y1);
    double area = 0;
    for (size_t column = 1; column < sides.size(); ++column) {
        double reached = -INFINITY;
        for (const Box& box : fromTop) {
            if (box.x1 > sides[column - 1] || box.x2 < sides[column] || box.y2 <= reached) continue;
            area += (sides[column] - sides[column - 1]) * (box.y2 - std::max(box.y1, reached));
            reached = box.y2;
        }
    }
    return area;
}

/// The maps of one site.
class MapSite {
public:
    explicit MapSite(ObjectMaker& maker) : m_maker(maker), m_set(maker.set()) {}

    void add(int32_t index) {
        const Input& input = *m_set.inputs[index];
        for (SightingRef ref{index, 0}; ref.index < std::ssize(input.sightings); ++ref.index) {
            const Sighting& sighting = input.sightings[ref.index];
            if (sighting.output == m_set.output)
                m_views.push_back({ref, m_maps.size(), sighting.box(), m_maker.classOf(sighting),
                                   sighting.verdict == Verdict::Wrong});
        }
        if (m_views.size() == m_firstViews.back()) return;
        m_maps.emplace_back(m_set, index);
        m_firstViews.push_back(m_views.size());
    }

    void makeObjects(const std::stop_token& stop) {
        m_isStacked.resize(m_maps.size());
        m_spotOf.resize(m_views.size());
        std::iota(m_spotOf.begin(), m_spotOf.end(), 0);
        const std::vector<Box> extents = extentsOf(m_maps);
        const BoxIndex index(extents);
        for (size_t first = 0; first < m_maps.size(); ++first)
            for (const size_t second : index.overlapping(extents[first])) {
                if (stop.stop_requested()) throw Stopped();
                if (second > first) compare(first, second);
            }
        for (size_t view = 0; view < m_views.size(); ++view)
            if (m_spotOf[view] == view) makeObject(viewsOfSpot(view));
    }

private:
    const Ground& groundOf(size_t view) const { return *m_maps[m_views[view].map].ground; }

    void compare(size_t first, size_t second) {
        using enum MapRelation::Kind;
        auto [kind, toFirst] = relationOf(m_maps[first], m_maps[second]);
        if (kind == Stacked) m_isStacked[first] = m_isStacked[second] = true;
        if (kind != Tiles && kind != Mosaics) return;

        const Box ofFirst = Box::around(Rect::covering(m_maps[first].ground->size)).grown(edgeSlack),
                  ofSecond = Box::around(Rect::covering(m_maps[second].ground->size)).grown(edgeSlack);
        const std::optional<Place> pixel = m_maps[first].ground->placeOf({0, 0, 1, 1}, 1);
        const double inMetre = kind == Mosaics && pixel && pixel->width > 0 ? 1 / pixel->width : 0;
        const Margin known = marginOf(first, {}, toFirst(ofSecond).grown(mostMosaicOffset * inMetre));
        Margin seen = marginOf(second, toFirst, ofFirst.grown(mostMosaicOffset * inMetre));
        if (known.views.empty() || seen.views.empty()) return;
        const BoxIndex index(known.boxes);

        const std::optional<PointF> common =
            inMetre > 0 ? shiftBetween(known, index, seen, inMetre) : std::nullopt;
        const PointF shift = common ? PointF{common->x * inMetre, common->y * inMetre} : PointF();
        for (Box& box : seen.boxes) box = box.translated(shift.x, shift.y);
        const Box shared = toFirst(ofSecond).translated(shift.x, shift.y).intersected(ofFirst);
        std::vector<MapMatch> matches =
            matchesOf(known, index, seen, shared, (common ? mostMosaicWarp : mostMosaicOffset) * inMetre);
        std::ranges::stable_sort(matches, std::greater(), &MapMatch::likeness);
        for (const MapMatch& match : matches) join(m_spotOf[match.first], m_spotOf[match.second]);
    }

    Margin marginOf(size_t map, const MapToMap& toFirst, const Box& region) const {
        Margin margin;
        for (size_t view = m_firstViews[map]; view < m_firstViews[map + 1]; ++view) {
            if (!(m_views[view].box.area() > 0)) continue;
            const Box box = toFirst(beyondEdges(m_views[view].box, m_maps[map].ground->size));
            if (!(box.intersected(region).area() > 0)) continue;
            margin.views.push_back(view);
            margin.boxes.push_back(box);
        }
        return margin;
    }

    /// From a seen box to a known one, if they are of like things and within `reach`; all in pixels.
    std::optional<PointF> offsetOfLike(const Margin& seen, size_t at, const Margin& known, size_t partner,
                                       double reach) const {
        const Box &one = seen.boxes[at], &other = known.boxes[partner];
        const PointF offset{other.center().x - one.center().x, other.center().y - one.center().y};
        const bool isSameClass =
            m_views[seen.views[at]].classIndex == m_views[known.views[partner]].classIndex;
        const bool fits = std::hypot(offset.x, offset.y) < reach &&
                          haveLikeSizes(std::sqrt(one.area()), std::sqrt(other.area()), isSameClass);
        return fits ? std::optional(offset) : std::nullopt;
    }

    /// In metres, along the first map's axes. A sample tells it as well as a whole plantation would.
    std::optional<PointF> shiftBetween(const Margin& known, const BoxIndex& index, const Margin& seen,
                                       double inMetre) const {
        constexpr size_t sampled = 32;
        const double reach = mostMosaicOffset * inMetre;
        std::vector<Pairing> pairings;
        for (size_t at = 0; at < seen.views.size(); at += seen.views.size() / sampled + 1)
            for (const size_t partner : index.overlapping(seen.boxes[at].grown(reach)))
                if (const std::optional<PointF> offset = offsetOfLike(seen, at, known, partner, reach))
                    pairings.push_back({at, partner, {offset->x / inMetre, offset->y / inMetre}});
        return commonShift(pairings);
    }

    /// Boxes that agree come before those that only lie within `reach` pixels of each other.
    std::vector<MapMatch> matchesOf(const Margin& known, const BoxIndex& index, const Margin& seen,
                                    const Box& shared, double reach) const {
        std::vector<MapMatch> matches;
        for (size_t at = 0; at < seen.views.size(); ++at)
            for (const size_t partner : index.overlapping(seen.boxes[at].grown(reach))) {
                const MapView &one = m_views[seen.views[at]], &other = m_views[known.views[partner]];
                if (one.isWrong != other.isWrong) continue;
                const Box &box = seen.boxes[at], &otherBox = known.boxes[partner];
                const double agreement =
                    agreementOf(box, otherBox, shared, one.classIndex == other.classIndex);
                const bool areInBoth = box.shareWithin(shared) > 0 && otherBox.shareWithin(shared) > 0;
                if (agreement > 0)
                    matches.push_back({known.views[partner], seen.views[at], agreement});
                else if (const auto offset = offsetOfLike(seen, at, known, partner, reach);
                         offset && areInBoth)
                    matches.push_back(
                        {known.views[partner], seen.views[at], -std::hypot(offset->x, offset->y)});
            }
        return matches;
    }

    std::vector<size_t> viewsOfSpot(size_t spot) const {
        const auto found = m_joined.find(spot);
        return found == m_joined.end() ? std::vector{spot} : found->second;
    }

    /// Unless that would join two things that one map saw apart, or two surveys by way of a third map.
    void join(size_t spot, size_t otherSpot) {
        const std::vector<size_t> views = viewsOfSpot(spot), others = viewsOfSpot(otherSpot);
        for (const size_t view : views)
            for (const size_t other : others)
                if (!mayShareThings(m_views[view].map, m_views[other].map)) return;
        std::vector<size_t> all;
        std::ranges::merge(views, others, std::back_inserter(all));
        for (const size_t view : all) m_spotOf[view] = all.front();
        m_joined.erase(std::max(spot, otherSpot));
        m_joined[std::min(spot, otherSpot)] = std::move(all);
    }

    bool mayShareThings(size_t map, size_t otherMap) {
        if (map == otherMap) return false;
        const auto [entry, isNew] = m_kinds.try_emplace(std::minmax(map, otherMap));
        if (isNew) entry->second = relationOf(m_maps[entry->first.first], m_maps[entry->first.second]).kind;
        return entry->second != MapRelation::Kind::Stacked && entry->second != MapRelation::Kind::OtherDays;
    }

    /// Of a thing that no map shows whole: its pieces' boxes together, as full as they are on average.
    std::optional<Place> placeOfPieces(const std::vector<size_t>& views) const {
        const Ground& ground = groundOf(views.front());
        std::vector<Box> boxes;
        Box whole = m_views[views.front()].box;
        double filled = 0, boxed = 0;
        for (const size_t view : views) {
            const std::optional<MapToMap> toFirst =
                mapToMapAt(groundOf(view), ground, m_views[view].box.center());
            if (!toFirst) continue;
            const Box& box = boxes.emplace_back((*toFirst)(m_views[view].box));
            whole = whole.united(box);
            boxed += box.area();
            filled += box.area() * m_set.sighting(m_views[view].sighting).fill;
        }
        return ground.placeOf(whole, boxed > 0 ? filled / boxed * areaUnder(boxes) / whole.area() : 1);
    }

    bool isWhole(size_t view) const {
        return beyondEdges(m_views[view].box, groundOf(view).size) == m_views[view].box;
    }

    std::optional<Place> placeOf(size_t view) const {
        return groundOf(view).placeOf(m_views[view].box, m_set.sighting(m_views[view].sighting).fill);
    }

    void makeObject(const std::vector<size_t>& views) {
        const auto rankOf = [&](size_t view) {
            return std::pair(isWhole(view), placeOf(view).value_or(Place()).area);
        };
        const size_t best = views.size() == 1 ? views.front() : std::ranges::max(views, {}, rankOf);
        std::vector<SightingRef> sightings;
        sightings.reserve(views.size());
        for (const size_t view : views) sightings.push_back(m_views[view].sighting);
        Object& object =
            m_maker.add(sightings, Object::Kind::Still,
                        views.size() == 1 || isWhole(best) ? placeOf(best) : placeOfPieces(views));
        object.best = m_views[best].sighting;
        object.mayRepeat = object.place >= 0 && m_isStacked[m_views[best].map];
    }

    ObjectMaker& m_maker;
    const ObjectSet& m_set;
    /// Those that show something.
    std::vector<SurveyMap> m_maps;
    std::vector<bool> m_isStacked;
    /// By map, with one more for the end.
    std::vector<size_t> m_firstViews{0};
    std::vector<MapView> m_views;
    /// For each view, the first of its thing's.
    std::vector<size_t> m_spotOf;
    /// The views, in order, of the things that have several.
    std::map<size_t, std::vector<size_t>> m_joined;
    std::map<std::pair<size_t, size_t>, MapRelation::Kind> m_kinds;
};

}  // namespace

void addMapObjects(ObjectMaker& maker, const std::stop_token& stop) {
    const ObjectSet& set = maker.set();
    for (const auto& [number, inputs] : mapsBySite(set)) {
        MapSite site(maker);
        for (const int32_t input : inputs) site.add(input);
        site.makeObjects(stop);
    }
}

}  // namespace framemill::results::objects

#include "engine/results/objects/map_relation.h"

#include <algorithm>

#include "engine/results/objects/pairing.h"
#include "engine/vision/box_index.h"

namespace framemill::results::objects {
namespace {

/// "2024-05-01" or "20240501", but not a tile's "2048_1024".
double dayInName(std::string_view name) {
    std::string pattern = ' ' + std::string(name) + ' ';
    std::ranges::replace_if(pattern, [](char letter) { return letter >= '0' && letter <= '9'; }, '9');
    for (const std::string_view form : {"9999-99-99", "9999_99_99", "9999.99.99", "99999999"})
        for (size_t at = 0; (at = pattern.find(form, at + 1)) != std::string::npos;) {
            if (pattern[at - 1] == '9' || pattern[at + form.size()] == '9') continue;
            if (const auto day =
                    media::findDateAndTime(std::string(name.substr(at - 1, form.size())) + " 00:00:00"))
                return double(day->seconds);
        }
    return NAN;
}

/// gdal_retile makes "ortho_2024_01_02" of "ortho_2024", for its row 1 and column 2.
bool endsAsTileNumbers(std::string name) {
    std::ranges::replace_if(name, [](char letter) { return letter >= '0' && letter <= '9'; }, '9');
    return name.ends_with("9999_99_99") && !name.ends_with("99999_99_99");
}

/// Nothing if the maps do not tell. The time in a map's tags may be that of its making, so names come first.
std::optional<bool> areOfOneDay(const SurveyMap& first, const SurveyMap& second) {
    if (!std::isnan(first.namedDay + second.namedDay)) return first.namedDay == second.namedDay;
    if (std::isnan(first.time + second.time)) return std::nullopt;
    return std::abs(first.time - second.time) <= longestSurveySeconds;
}

Box boundsOfMap(const Ground& map) {
    return Box::around(Rect::covering(map.size));
}

/// As two bands or copies do, also at other resolutions.
bool haveSameCorners(const Ground& first, const Ground& second) {
    const auto areSame = [](media::GeoPoint one, media::GeoPoint other) {
        constexpr double millimetre = 1e-8;
        return std::abs(one.latitude - other.latitude) + std::abs(one.longitude - other.longitude) <
               millimetre;
    };
    return areSame(first.grid.front(), second.grid.front()) && areSame(first.grid.back(), second.grid.back());
}

/// By how many whole pixels the maps are apart, if they have the same pixels around `pixel`.
std::optional<PointF> wholeShiftOf(const MapToMap& toFirst, PointF pixel) {
    constexpr double mostStretch = 0.002, mostFraction = 0.03;
    const PointF there = toFirst(pixel), shift{there.x - pixel.x, there.y - pixel.y};
    const PointF whole{std::round(shift.x), std::round(shift.y)};
    const bool fits = std::hypot(toFirst.across.x - 1, toFirst.across.y) < mostStretch &&
                      std::hypot(toFirst.down.x, toFirst.down.y - 1) < mostStretch &&
                      std::hypot(shift.x - whole.x, shift.y - whole.y) < mostFraction;
    return fits ? std::optional(whole) : std::nullopt;
}

/// Tiles have one size, except for the rests at a mosaic's right and bottom.
bool haveSizesOfTiles(Size first, Size second) {
    return first.width == second.width || first.height == second.height ||
           2 * std::min(first.area(), second.area()) <= std::max(first.area(), second.area());
}

/// Neighbouring parts of one survey share a margin, and two surveys most of a site.
bool shareOnlyMargin(const SurveyMap& first, const SurveyMap& second, const MapToMap& toFirst) {
    const Box ofFirst = boundsOfMap(*first.ground), covered = toFirst(boundsOfMap(*second.ground));
    return std::max(covered.shareWithin(ofFirst), ofFirst.shareWithin(covered)) <= 0.5;
}

/// For each two sites in one folder whose maps meet: whether all of those are neighbouring tiles.
std::map<std::pair<int32_t, int32_t>, bool> meetingsOfSites(const ObjectSet& set,
                                                            std::span<const SurveyMap> maps) {
    const auto folderAboveSite = [&](const SurveyMap& map) {
        return std::filesystem::path(set.inputs[map.input]->name).parent_path().parent_path();
    };
    std::map<std::pair<int32_t, int32_t>, bool> meetings;
    const std::vector<Box> extents = extentsOf(maps);
    const BoxIndex index(extents);
    for (size_t at = 0; at < maps.size(); ++at)
        for (const size_t other : index.overlapping(extents[at])) {
            const SurveyMap &first = maps[at], &second = maps[other];
            const std::pair sites(set.origins[first.input].site, set.origins[second.input].site);
            if (sites.first >= sites.second || folderAboveSite(first) != folderAboveSite(second)) continue;
            const auto [kind, toFirst] = relationOf(first, second);
            if (kind == MapRelation::Kind::Apart) continue;
            meetings.try_emplace(sites, true).first->second &=
                kind == MapRelation::Kind::Tiles && shareOnlyMargin(first, second, toFirst);
        }
    return meetings;
}

}  // namespace

PointF MapToMap::operator()(PointF pixel) const {
    return {origin.x + pixel.x * across.x + pixel.y * down.x,
            origin.y + pixel.x * across.y + pixel.y * down.y};
}

Box MapToMap::operator()(const Box& box) const {
    const PointF centre = (*this)(box.center());
    const double halfWidth = (std::abs(across.x) * box.width() + std::abs(down.x) * box.height()) / 2,
                 halfHeight = (std::abs(across.y) * box.width() + std::abs(down.y) * box.height()) / 2;
    return {centre.x - halfWidth, centre.y - halfHeight, centre.x + halfWidth, centre.y + halfHeight};
}

MapToMap MapToMap::inverse() const {
    const double area = across.x * down.y - across.y * down.x;
    MapToMap back{{}, {down.y / area, -across.y / area}, {-down.x / area, across.x / area}};
    back.origin = back(PointF{-origin.x, -origin.y});
    return back;
}

SurveyMap::SurveyMap(const ObjectSet& set, int32_t index)
    : input(index),
      ground(&set.inputs[index]->ground),
      time(set.origins[index].start),
      namedDay(dayInName(std::filesystem::path(set.inputs[index]->name).stem().native())),
      mayBeNumbered(endsAsTileNumbers(std::filesystem::path(set.inputs[index]->name).stem().native())) {}

std::optional<MapToMap> mapToMapAt(const Ground& from, const Ground& to, PointF pixel) {
    constexpr double step = 100;
    const auto moved = [&](double x, double y) {
        const std::optional<media::GeoPoint> position = from.positionOf({pixel.x + x, pixel.y + y});
        return position ? to.pixelOf(*position) : std::nullopt;
    };
    const auto here = moved(0, 0), right = moved(step, 0), below = moved(0, step);
    if (!here || !right || !below) return std::nullopt;
    MapToMap fitted{*here,
                    {(right->x - here->x) / step, (right->y - here->y) / step},
                    {(below->x - here->x) / step, (below->y - here->y) / step}};
    fitted.origin = fitted(PointF{-pixel.x, -pixel.y});
    return fitted;
}

MapRelation relationOf(const SurveyMap& first, const SurveyMap& second) {
    using enum MapRelation::Kind;
    const std::optional<bool> isOneDay = areOfOneDay(first, second);
    const bool areOtherDays = !isOneDay.value_or(true);
    if (haveSameCorners(*first.ground, *second.ground)) return {areOtherDays ? OtherDays : Stacked};

    const Box ofFirst = boundsOfMap(*first.ground), ofSecond = boundsOfMap(*second.ground);
    std::optional<MapToMap> toFirst = mapToMapAt(*second.ground, *first.ground, ofSecond.center());
    if (!toFirst) return {Apart};
    const Box meeting = toFirst->inverse()(ofFirst).grown(edgeSlack).intersected(ofSecond);
    if (!(meeting.area() > 0)) return {Apart};
    toFirst = mapToMapAt(*second.ground, *first.ground, meeting.center());
    if (!toFirst) return {Apart};

    const std::optional<PointF> shift = wholeShiftOf(*toFirst, meeting.center());
    const bool areTiles = shift && haveSizesOfTiles(first.ground->size, second.ground->size);
    if (areTiles && (!areOtherDays || (first.mayBeNumbered && shareOnlyMargin(first, second, *toFirst))))
        return {Tiles, {*shift}};
    if (areOtherDays) return {OtherDays};
    return {isOneDay.has_value() || shareOnlyMargin(first, second, *toFirst) ? Mosaics : Stacked, *toFirst};
}

std::vector<Box> extentsOf(std::span<const SurveyMap> maps) {
    std::vector<Box> extents;
    std::optional<media::GeoPoint> origin;
    for (const SurveyMap& map : maps) {
        std::optional<Box> extent;
        for (const media::GeoPoint corner : map.ground->footprint()) {
            if (!origin) origin = corner;
            const auto [x, y] = metresBetween(*origin, corner);
            extent = Box{x, y, x, y}.united(extent.value_or(Box{x, y, x, y}));
        }
        extents.push_back(extent ? extent->grown(extent->width() / 100) : Box());
    }
    return extents;
}

std::map<int32_t, std::vector<int32_t>> mapsBySite(const ObjectSet& set) {
    std::vector<SurveyMap> maps;
    for (int32_t index = 0; index < std::ssize(set.inputs); ++index)
        if (set.inputs[index]->ground.isMap()) maps.emplace_back(set, index);
    std::map<int32_t, int32_t> joinedTo;
    const auto firstSiteOf = [&](int32_t site) {
        while (joinedTo.contains(site)) site = joinedTo.at(site);
        return site;
    };
    for (const auto& [sites, areTiles] : meetingsOfSites(set, maps))
        if (const int32_t one = firstSiteOf(sites.first), other = firstSiteOf(sites.second);
            areTiles && one != other)
            joinedTo[std::max(one, other)] = std::min(one, other);
    std::map<int32_t, std::vector<int32_t>> bySite;
    for (const SurveyMap& map : maps) bySite[firstSiteOf(set.origins[map.input].site)].push_back(map.input);
    return bySite;
}

}  // namespace framemill::results::objects

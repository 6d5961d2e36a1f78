#pragma once

// How two georeferenced pictures stand to each other. Private to this folder.

#include <map>
#include <optional>

#include "engine/results/objects/objects.h"

namespace framemill::results::objects {

/// From one map's pixels to another's, where the two meet.
struct MapToMap {
    PointF origin;
    PointF across{1, 0};
    PointF down{0, 1};

    PointF operator()(PointF pixel) const;
    /// The upright box around it.
    Box operator()(const Box& box) const;
    MapToMap inverse() const;
};

struct MapRelation {
    enum class Kind {
        /// They do not meet.
        Apart,
        /// They are cut from one mosaic, so their pixels agree exactly.
        Tiles,
        /// Of one survey, but each with its own error of position.
        Mosaics,
        /// They cover the same ground, and may be of other days or bands.
        Stacked,
        OtherDays,
    };

    Kind kind = Kind::Apart;
    /// For Tiles and Mosaics.
    MapToMap secondToFirst = {};
};

/// A map with what tells its survey.
struct SurveyMap {
    SurveyMap(const ObjectSet& set, int32_t index);

    /// Indexes ObjectSet::inputs.
    int32_t input;
    const Ground* ground;
    /// Origin::start, and the start of a day in the file's name; NaN if unknown.
    double time;
    double namedDay;
    /// That day may be a year, a row and a column.
    bool mayBeNumbered;
};

/// In pixels. A box that comes this near to a map's edge is taken to be cut by it.
constexpr double edgeSlack = 3;

/// Roughly in metres, from the first map, and large enough to overlap those of the maps that they touch.
std::vector<Box> extentsOf(std::span<const SurveyMap> maps);
/// The inputs that are maps. Folders that hold parts of one tiled mosaic, such as its rows, are one site.
std::map<int32_t, std::vector<int32_t>> mapsBySite(const ObjectSet& set);

MapRelation relationOf(const SurveyMap& first, const SurveyMap& second);
/// It is fitted around `pixel` of `from`. Nothing if `to` is too far from there.
std::optional<MapToMap> mapToMapAt(const Ground& from, const Ground& to, PointF pixel);

}  // namespace framemill::results::objects

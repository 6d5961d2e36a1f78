#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "engine/vision/geometry.h"

namespace framemill::media {

enum class MapFormat { GeoJson, GeoPackage };

struct FeatureField {
    enum class Type { Text, Integer, Real };

    std::string name;
    Type type = Type::Text;
};

/// The first leaves the field unset.
using FeatureValue = std::variant<std::monostate, std::string, int64_t, double>;

/// An outline, and then its holes. None is empty. Their corners run either way, without the first again.
using MapPolygon = std::vector<std::vector<PointF>>;

/// Writes points and polygons with their fields to a new file, as they come. Places are longitude (x) and
/// latitude (y) in WGS 84, and `values` has one for each field. For one thread at a time; everything throws
/// StorageError.
class FeatureWriter {
public:
    virtual ~FeatureWriter() = default;

    virtual void addPoint(PointF place, std::span<const FeatureValue> values) = 0;
    /// One feature, of one piece or more. What crosses the antimeridian is cut there.
    virtual void addPolygons(std::span<const MapPolygon> pieces, std::span<const FeatureValue> values) = 0;
    /// Call it last. Only then is the file whole, and synced.
    virtual void finish() = 0;
};

/// A GeoPackage gets the layers "polygons" and "points", as they are needed.
std::unique_ptr<FeatureWriter> createFeatureWriter(const std::filesystem::path& file, MapFormat format,
                                                   const std::vector<FeatureField>& fields);

}  // namespace framemill::media

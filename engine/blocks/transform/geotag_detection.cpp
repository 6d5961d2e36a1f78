#include <cmath>
#include <numbers>

#include <fmt/format.h>

#include "engine/base/text.h"
#include "engine/workflow/block.h"

namespace framemill::blocks {
namespace {

constexpr double metersPerDegree = 111'320;

double toRadians(double degrees) {
    return degrees * std::numbers::pi / 180;
}

/// Rounds the exact binary value, as Python does.
double withDecimals(double value, int decimals) {
    return parseNumber(fmt::format("{:.{}f}", value, decimals)).value_or(value);
}

struct GeotagDetection {
    Image image;
    Detections predictions;
    double latitude = 0;
    double longitude = 0;
    double altitude = 0;
    double fieldOfView = 73.7;
    double heading = 0;

    void fields(Fields& f) {
        f("image", image, {.help = FM_TR("block", "A picture taken straight down.")});
        f("predictions", predictions, {.help = FM_TR("block", "The objects that were found on it.")});
        f("latitude", latitude,
          {.help = FM_TR("block", "The camera's latitude in degrees; south is negative."), .required = true});
        f("longitude", longitude,
          {.help = FM_TR("block", "The camera's longitude in degrees; west is negative."), .required = true});
        f("altitude", altitude,
          {.help = FM_TR("block", "The camera's height above the ground in metres."), .required = true});
        f("horizontal_fov", fieldOfView,
          {.help = FM_TR("block", "The angle that the camera sees from left to right, in degrees.")});
        f("heading", heading,
          {.help = FM_TR("block", "Where the picture's top points, in degrees clockwise from north.")});
    }

    struct Output {
        std::vector<Value> places;
        Value geoJson;

        void fields(Fields& f) {
            f("geo_detections", places,
              {.help = FM_TR("block", "Each object's class, latitude and longitude.")});
            f("geojson", geoJson,
              {.help = FM_TR("block", "The same as GeoJSON, for map programs."), .kinds = kind::dictionary});
        }
    };

    /// Longitude as x and latitude as y, over flat ground.
    PointF placeOf(PointF pixel) const {
        const auto [width, height] = image.size();
        const double metersPerPixel = 2 * altitude * std::tan(toRadians(fieldOfView) / 2) / width;
        const double right = (pixel.x - width / 2.0) * metersPerPixel,
                     ahead = (height / 2.0 - pixel.y) * metersPerPixel;
        const double sine = std::sin(toRadians(heading)), cosine = std::cos(toRadians(heading));
        const double east = right * cosine + ahead * sine, north = ahead * cosine - right * sine;
        return {withDecimals(longitude + east / (metersPerDegree * std::cos(toRadians(latitude))), 7),
                withDecimals(latitude + north / metersPerDegree, 7)};
    }

    Output run() const {
        using Object = Value::Object;
        Output output;
        Value::List features;
        for (const Detection& row : predictions) {
            const PointF center = row.box.center(), place = placeOf(center);
            const double confidence = withDecimals(row.confidence, 4);
            output.places.emplace_back(Object{{"class", row.className},
                                              {"confidence", confidence},
                                              {"lat", place.y},
                                              {"lon", place.x},
                                              {"pixel_x", withDecimals(center.x, 1)},
                                              {"pixel_y", withDecimals(center.y, 1)},
                                              {"width", withDecimals(row.box.width(), 1)},
                                              {"height", withDecimals(row.box.height(), 1)}});
            features.emplace_back(
                Object{{"type", "Feature"},
                       {"geometry", Object{{"type", "Point"}, {"coordinates", Codec<PointF>::encode(place)}}},
                       {"properties", Object{{"class", row.className}, {"confidence", confidence}}}});
        }
        output.geoJson = Object{{"type", "FeatureCollection"}, {"features", std::move(features)}};
        return output;
    }
};

}  // namespace

void addGeotagDetection(BlockRegistry& registry) {
    addBlock<GeotagDetection>(
        registry,
        {.type = "roboflow_core/geotag_detection",
         .title = FM_TR("block", "GeoTag Detection"),
         .help = FM_TR("block", "Gives the objects on a drone's picture their latitude and longitude.")});
}

}  // namespace framemill::blocks

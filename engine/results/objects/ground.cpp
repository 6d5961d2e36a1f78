#include "engine/results/objects/ground.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "engine/base/errors.h"
#include "engine/media/georeference.h"

namespace framemill::results::objects {
namespace {

constexpr double degree = std::numbers::pi / 180;

/// East and north, on the WGS 84 ellipsoid.
PointF metresInDegree(double latitude) {
    constexpr double equatorRadius = 6378137, eccentricitySquared = 0.00669437999;
    const double sine = std::sin(latitude * degree), bulge = 1 - eccentricitySquared * sine * sine;
    const double across = equatorRadius / std::sqrt(bulge) * degree;
    return {across * std::cos(latitude * degree), across * (1 - eccentricitySquared) / bulge};
}

/// Metres east and north of the point below the camera.
std::optional<PointF> offsetOnGround(const media::CameraPose& pose, Size size, PointF pixel) {
    // Nearer to the horizon, one degree of error moves a point by more than half the drone's height.
    constexpr double leastDepression = 10 * degree;
    const double roll = pose.roll * degree, pitch = pose.pitch * degree, yaw = pose.yaw * degree;
    const double x = (pixel.x - size.width / 2.0) / pose.focalLength,
                 y = (pixel.y - size.height / 2.0) / pose.focalLength;
    const double right = x * std::cos(roll) - y * std::sin(roll),
                 low = x * std::sin(roll) + y * std::cos(roll);
    const double ahead = std::cos(pitch) + low * std::sin(pitch),
                 down = low * std::cos(pitch) - std::sin(pitch);
    if (!(down > std::hypot(ahead, right) * std::tan(leastDepression))) return std::nullopt;
    const double reach = pose.height / down;
    return PointF{reach * (ahead * std::sin(yaw) + right * std::cos(yaw)),
                  reach * (ahead * std::cos(yaw) - right * std::sin(yaw))};
}

/// For a point so many metres from the one below the camera. The errors are those of a consumer drone.
double radiusOfError(const media::CameraPose& pose, double distance) {
    constexpr double heading = 3 * degree, tilt = 1 * degree, shareOfHeightAndLens = 0.05;
    const double ofReceiver = pose.isSurveyed ? 0.1 : 3;
    return std::hypot(ofReceiver, distance * std::hypot(heading, shareOfHeightAndLens),
                      tilt * (pose.height + distance * distance / pose.height));
}

/// Tags may claim any height, and a box may lie far outside its picture.
std::optional<media::GeoPoint> ifOnEarth(media::GeoPoint position) {
    return position.isOnEarth() ? std::optional(position) : std::nullopt;
}

media::GeoPoint between(media::GeoPoint from, media::GeoPoint to, double share) {
    return {std::lerp(from.latitude, to.latitude, share),
            std::remainder(from.longitude + share * std::remainder(to.longitude - from.longitude, 360), 360)};
}

/// A projection bends so little over a cell that positions between its corners are exact to far less than a
/// pixel.
void sampleMap(const std::filesystem::path& image, int mostCells, Ground& ground) try {
    constexpr int pixelsInCell = 256;
    const std::unique_ptr<media::Georeference> map = media::readGeoreference(image);
    if (!map) return;
    const Size size = ground.size;
    ground.cells = {std::min(size.width / pixelsInCell + 1, mostCells),
                    std::min(size.height / pixelsInCell + 1, mostCells)};
    for (int row = 0; row <= ground.cells.height; ++row)
        for (int column = 0; column <= ground.cells.width; ++column) {
            const PointF pixel{double(size.width) * column / ground.cells.width,
                               double(size.height) * row / ground.cells.height};
            const PointF place = map->toLongitudeAndLatitude(pixel).value_or(PointF{NAN, NAN});
            ground.grid.push_back({place.y, place.x});
        }
} catch (const InputError& error) {
    // Its objects count all the same.
    if (error.cause() != Cause::UnknownMap) throw;
}

}  // namespace

bool Ground::isSound() const {
    const auto [across, down] = cells;
    return size.width >= 0 && size.height >= 0 &&
           (grid.empty() || (across > 0 && down > 0 && size.area() > 0 &&
                             std::ssize(grid) == (across + int64_t{1}) * (down + int64_t{1})));
}

std::optional<media::GeoPoint> Ground::positionOf(PointF pixel) const {
    if (!std::isfinite(pixel.x + pixel.y)) return std::nullopt;
    if (pose) {
        const std::optional<PointF> offset = offsetOnGround(*pose, size, pixel);
        if (!offset) return std::nullopt;
        const PointF unit = metresInDegree(pose->position.latitude);
        return ifOnEarth({pose->position.latitude + offset->y / unit.y,
                          std::remainder(pose->position.longitude + offset->x / unit.x, 360)});
    }
    if (grid.empty()) return std::nullopt;
    const double x = pixel.x * cells.width / size.width, y = pixel.y * cells.height / size.height;
    const int column = std::clamp(truncateToInt(x), 0, cells.width - 1),
              row = std::clamp(truncateToInt(y), 0, cells.height - 1);
    const size_t above = size_t(row) * (cells.width + 1) + column, below = above + cells.width + 1;
    const media::GeoPoint position = between(between(grid[above], grid[above + 1], x - column),
                                             between(grid[below], grid[below + 1], x - column), y - row);
    return ifOnEarth(position);
}

std::optional<PointF> Ground::pixelOf(media::GeoPoint position) const {
    // Newton's method. A map is so nearly linear that the first step is all but exact.
    constexpr int mostSteps = 8;
    PointF pixel{size.width / 2.0, size.height / 2.0};
    for (int step = 0; step < mostSteps; ++step) {
        const auto here = positionOf(pixel), right = positionOf({pixel.x + 1, pixel.y}),
                   below = positionOf({pixel.x, pixel.y + 1});
        if (!here || !right || !below) break;
        const PointF across = metresBetween(*here, *right), down = metresBetween(*here, *below),
                     rest = metresBetween(*here, position);
        const double area = across.x * down.y - across.y * down.x;
        const PointF move{(rest.x * down.y - rest.y * down.x) / area,
                          (across.x * rest.y - across.y * rest.x) / area};
        pixel = {pixel.x + move.x, pixel.y + move.y};
        if (std::hypot(move.x, move.y) < 0.01) return pixel;
    }
    return std::nullopt;
}

std::optional<Place> Ground::placeOf(const Box& box, double fill) const {
    const PointF middle = box.center();
    const auto centre = positionOf(middle), right = positionOf({box.x2, middle.y}),
               bottom = positionOf({middle.x, box.y2});
    if (!centre || !right || !bottom || box.area() <= 0) return std::nullopt;
    const PointF across = metresBetween(*centre, *right), down = metresBetween(*centre, *bottom);
    const double width = 2 * std::hypot(across.x, across.y);
    const PointF fromCamera = pose ? metresBetween(pose->position, *centre) : PointF();
    const double radius =
        pose ? radiusOfError(*pose, std::hypot(fromCamera.x, fromCamera.y)) : width / box.width();
    return Place{*centre, float(radius), float(width), float(2 * std::hypot(down.x, down.y)),
                 float(4 * std::abs(across.x * down.y - across.y * down.x) * fill)};
}

std::vector<media::GeoPoint> Ground::footprint() const {
    constexpr int steps = 32;
    const double width = size.width, height = size.height;
    for (int step = 0; step < steps && isKnown(); ++step) {
        const double top = height * step / steps;
        std::vector<media::GeoPoint> corners;
        for (const PointF pixel :
             {PointF{0, top}, PointF{width, top}, PointF{width, height}, PointF{0, height}})
            if (const auto corner = positionOf(pixel)) corners.push_back(*corner);
        if (corners.size() == 4) return corners;
    }
    return {};
}

Ground readGround(const std::filesystem::path& image, const media::CaptureInfo& capture, Size size,
                  int mostCells) {
    Ground ground{.size = size};
    if (size.area() <= 0) return ground;
    ground.pose = media::readCameraPose(capture, size);
    if (!ground.pose && mostCells > 0) sampleMap(image, mostCells, ground);
    if (!ground.isMap()) ground.camera = capture.position;
    return ground;
}

PointF metresBetween(media::GeoPoint from, media::GeoPoint to) {
    const PointF unit = metresInDegree(from.latitude);
    return {std::remainder(to.longitude - from.longitude, 360) * unit.x,
            (to.latitude - from.latitude) * unit.y};
}

bool isInPolygon(PointF point, std::span<const PointF> corners) {
    bool isInside = false;
    for (size_t index = 0; index < corners.size(); ++index) {
        const PointF from = corners[index], to = corners[(index + 1) % corners.size()];
        if ((from.y > point.y) != (to.y > point.y) &&
            point.x < std::lerp(from.x, to.x, (point.y - from.y) / (to.y - from.y)))
            isInside = !isInside;
    }
    return isInside;
}

}  // namespace framemill::results::objects

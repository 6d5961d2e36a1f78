#pragma once

// From a picture's pixels to the ground.

#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "engine/media/camera_pose.h"

namespace framemill::results::objects {

/// Where an object lies. Lengths are in metres.
struct Place {
    media::GeoPoint position;
    /// The true position should be no farther than this.
    float radius = 0;
    /// Of its box on the ground, along the picture's sides.
    float width = 0;
    float height = 0;
    /// Of its outline, or else of its box.
    float area = 0;
};

/// How one picture shows the ground: as a drone's photo of flat land, or as a map. By default, not at all.
struct Ground {
    Size size;
    /// Of a photo with a GPS position, also if that is all that it tells.
    std::optional<media::GeoPoint> camera;
    std::optional<media::CameraPose> pose;
    /// A map's positions on an even grid of points from corner to corner, row by row.
    std::vector<media::GeoPoint> grid;
    Size cells;

    bool isMap() const { return !grid.empty(); }
    bool isKnown() const { return pose || isMap(); }
    /// Whether its grid fits its cells and its size, which one from a file need not.
    bool isSound() const;
    /// Nothing near the horizon, or above it.
    std::optional<media::GeoPoint> positionOf(PointF pixel) const;
    /// The reverse, for a map, and also somewhat beyond its edges.
    std::optional<PointF> pixelOf(media::GeoPoint position) const;
    /// `fill` is the share of the box that the object covers.
    std::optional<Place> placeOf(const Box& box, double fill) const;
    /// The corners of what it shows, short of the horizon; empty if unknown.
    std::vector<media::GeoPoint> footprint() const;
};

/// A map gets at most `mostCells` along each side; with 0, nothing is taken for one. Throws InputError.
Ground readGround(const std::filesystem::path& image, const media::CaptureInfo& capture, Size size,
                  int mostCells = 256);

/// Metres east (x) and north (y), for points that are near each other.
PointF metresBetween(media::GeoPoint from, media::GeoPoint to);
bool isInPolygon(PointF point, std::span<const PointF> corners);

}  // namespace framemill::results::objects

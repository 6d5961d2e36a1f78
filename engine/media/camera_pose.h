#pragma once

#include <optional>

#include "engine/media/capture_info.h"
#include "engine/vision/geometry.h"

namespace framemill::media {

/// Where a drone's camera was, and how it looked at the ground. Angles are in degrees.
struct CameraPose {
    GeoPoint position;
    /// Metres above the place of take-off, or above the ground.
    double height = 0;
    /// Clockwise from north.
    double yaw = 0;
    /// -90 looks straight down.
    double pitch = 0;
    /// Clockwise, as the camera sees it.
    double roll = 0;
    /// In the pixels of the photo.
    double focalLength = 0;
    /// The position is an RTK fix, good to centimetres.
    bool isSurveyed = false;
};

/// From a drone's tags in a photo of this `size`. Nothing unless they tell all of it.
std::optional<CameraPose> readCameraPose(const CaptureInfo& capture, Size size);

}  // namespace framemill::media

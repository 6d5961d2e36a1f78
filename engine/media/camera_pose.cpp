#include "engine/media/camera_pose.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <opencv2/core.hpp>
#include <pugixml.hpp>

#include "engine/base/text.h"

namespace framemill::media {
namespace {

/// The XMP properties in which a maker gives a camera's angles, in degrees.
struct AngleTags {
    const char* yaw;
    const char* pitch;
    const char* roll;
    /// They are those of an aircraft with the camera fixed to look straight down, top forwards. Otherwise
    /// they are as CameraPose has them.
    bool areOfCarrier = false;
};

// Of each table, the first entry that a photo has counts. Pix4D's namespace `Camera` is also written by
// senseFly, Parrot, Sentera and older Autels. Newer Autels write DJI's names under the prefix `drone`.
constexpr auto angleTags = std::to_array<AngleTags>({
    {"drone-dji:GimbalYawDegree", "drone-dji:GimbalPitchDegree", "drone-dji:GimbalRollDegree"},
    {"drone:GimbalYawDegree", "drone:GimbalPitchDegree", "drone:GimbalRollDegree"},
    {"drone-parrot:CameraYawDegree", "drone-parrot:CameraPitchDegree", "drone-parrot:CameraRollDegree"},
    {"drone-yuneec:GimbalYaw", "drone-yuneec:GimbalPitch", "drone-yuneec:GimbalRoll"},
    {"Camera:Yaw", "Camera:Pitch", "Camera:Roll", true},
});
constexpr std::array heightTags{"drone-dji:RelativeAltitude", "drone:RelativeAltitude",
                                "drone-yuneec:AboveHomeAltitude", "Camera:AboveGroundAltitude"};
/// A focal length, and the distance from the photo's left edge to its centre, in the same unit.
constexpr auto lensTags = std::to_array<std::array<const char*, 2>>({
    {"drone-dji:CalibratedFocalLength", "drone-dji:CalibratedOpticalCenterX"},
    {"drone:CalibratedFocalLength", "drone:CalibratedOpticalCenterX"},
    {"Camera:PerspectiveFocalLength", "Camera:PrincipalPoint"},
});

/// The drone writes attributes, and photo editors save them as elements. The number may be a fraction, or the
/// first of a list.
std::optional<double> droneNumber(const pugi::xml_document& xmp, const char* name) {
    const pugi::xml_node holder =
        xmp.find_node([&](pugi::xml_node node) { return node.attribute(name) || node.child(name); });
    std::string_view text = trimmed(holder.attribute(name).as_string(holder.child_value(name)));
    if (text.starts_with('+')) text.remove_prefix(1);
    text = text.substr(0, text.find(','));
    const size_t slash = text.find('/');
    const double number =
        parseNumber(text.substr(0, slash)).value_or(NAN) /
        (slash == std::string_view::npos ? 1 : parseNumber(text.substr(slash + 1)).value_or(NAN));
    return std::isfinite(number) ? std::optional(number) : std::nullopt;
}

/// From the carrier's angles to the camera's, by way of the camera's axes.
void turnToCamera(CameraPose& pose) {
    constexpr double radians = std::numbers::pi / 180;
    const double sinPitch = std::sin(pose.pitch * radians), cosPitch = std::cos(pose.pitch * radians),
                 sinRoll = std::sin(pose.roll * radians), cosRoll = std::cos(pose.roll * radians);
    // Along the carrier's heading, to the right of it, and down.
    const cv::Vec3d view(sinPitch * cosRoll, -sinRoll, cosPitch * cosRoll),
        right(sinPitch * sinRoll, cosRoll, cosPitch * sinRoll);
    const double turn = std::atan2(view[1], view[0]);
    const cv::Vec3d level(-std::sin(turn), std::cos(turn), 0);
    pose.yaw += turn / radians;
    pose.pitch = -std::atan2(view[2], std::hypot(view[0], view[1])) / radians;
    pose.roll = std::atan2(right.dot(view.cross(level)), right.dot(level)) / radians;
}

bool readAngles(const pugi::xml_document& xmp, CameraPose& pose) {
    for (const AngleTags& tags : angleTags) {
        const auto yaw = droneNumber(xmp, tags.yaw), pitch = droneNumber(xmp, tags.pitch);
        if (!yaw || !pitch) continue;
        // No camera looks that far back: the program that wrote it meant a gimbal's pitch.
        if (tags.areOfCarrier && *pitch < -45) return false;
        pose.yaw = *yaw;
        pose.pitch = *pitch;
        pose.roll = droneNumber(xmp, tags.roll).value_or(0);
        if (tags.areOfCarrier) turnToCamera(pose);
        return true;
    }
    return false;
}

double heightOfCamera(const pugi::xml_document& xmp) {
    for (const char* tag : heightTags)
        if (const std::optional<double> height = droneNumber(xmp, tag)) return *height;
    return 0;
}

double focalLengthInPixels(const CaptureInfo& capture, const pugi::xml_document& xmp, Size size) {
    const auto [shorter, longer] = std::minmax(size.width, size.height);
    for (const auto& [lengthTag, centreTag] : lensTags) {
        const double inWidths =
            droneNumber(xmp, lengthTag).value_or(NAN) / (2 * droneNumber(xmp, centreTag).value_or(NAN));
        // Beyond that, the two are not in one unit.
        if (inWidths > 0.1 && inWidths < 30) return inWidths * longer;
    }
    // The equivalent length is for the sensor's diagonal, and a 16:9 photo is a band of a 4:3 sensor.
    constexpr double fullFrameDiagonal = 43.267;
    const double sensorHeight = longer > 1.6 * shorter ? longer * 0.75 : shorter;
    return capture.focalLengthIn35mm.value_or(0) * std::hypot(longer, sensorHeight) / fullFrameDiagonal;
}

}  // namespace

std::optional<CameraPose> readCameraPose(const CaptureInfo& capture, Size size) {
    constexpr double fixedRtk = 50;
    if (!capture.position) return std::nullopt;
    pugi::xml_document xmp;
    if (!xmp.load_buffer(capture.xmp.data(), capture.xmp.size())) return std::nullopt;
    CameraPose pose{.position = *capture.position,
                    .height = heightOfCamera(xmp),
                    .focalLength = focalLengthInPixels(capture, xmp, size),
                    .isSurveyed = droneNumber(xmp, "drone-dji:RtkFlag") == fixedRtk};
    return pose.height > 0 && pose.focalLength > 0 && readAngles(xmp, pose) ? std::optional(pose)
                                                                            : std::nullopt;
}

}  // namespace framemill::media

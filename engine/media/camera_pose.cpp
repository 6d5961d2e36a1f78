#include "engine/media/camera_pose.h"

#include <algorithm>
#include <cmath>

#include <pugixml.hpp>

#include "engine/base/text.h"
#include "engine/media/media_file.h"
#include "engine/media/photo_metadata.h"

namespace framemill::media {
namespace {

/// The drone writes attributes, and photo editors save them as elements.
std::optional<double> droneNumber(const pugi::xml_document& xmp, const std::string& property) {
    const std::string name = "drone-dji:" + property;
    const pugi::xml_node holder = xmp.find_node(
        [&](pugi::xml_node node) { return node.attribute(name.c_str()) || node.child(name.c_str()); });
    std::string_view text =
        trimmed(holder.attribute(name.c_str()).as_string(holder.child_value(name.c_str())));
    if (text.starts_with('+')) text.remove_prefix(1);
    const std::optional<double> number = parseNumber(text);
    return number && std::isfinite(*number) ? number : std::nullopt;
}

double focalLengthInPixels(const CaptureInfo& capture, const pugi::xml_document& xmp, Size size) {
    const auto calibrated = droneNumber(xmp, "CalibratedFocalLength");
    const auto centre = droneNumber(xmp, "CalibratedOpticalCenterX");
    const auto [shorter, longer] = std::minmax(size.width, size.height);
    if (calibrated > 0 && centre > 0) return *calibrated * longer / (2 * *centre);
    // The equivalent length is for the sensor's diagonal, and a 16:9 photo is a band of a 4:3 sensor.
    constexpr double fullFrameDiagonal = 43.267;
    const double sensorHeight = longer > 1.6 * shorter ? longer * 0.75 : shorter;
    return capture.focalLengthIn35mm.value_or(0) * std::hypot(longer, sensorHeight) / fullFrameDiagonal;
}

}  // namespace

std::optional<CameraPose> readCameraPose(const std::filesystem::path& path, const CaptureInfo& capture,
                                         Size size) {
    constexpr double fixedRtk = 50;
    if (!capture.position) return std::nullopt;
    const std::string packet = readPhotoMetadata(MediaFile(path)).xmp;
    pugi::xml_document xmp;
    if (!xmp.load_buffer(packet.data(), packet.size())) return std::nullopt;
    const auto height = droneNumber(xmp, "RelativeAltitude"), yaw = droneNumber(xmp, "GimbalYawDegree"),
               pitch = droneNumber(xmp, "GimbalPitchDegree");
    if (!height || !yaw || !pitch || *height <= 0) return std::nullopt;
    const CameraPose pose{.position = *capture.position,
                          .height = *height,
                          .yaw = *yaw,
                          .pitch = *pitch,
                          .roll = droneNumber(xmp, "GimbalRollDegree").value_or(0),
                          .focalLength = focalLengthInPixels(capture, xmp, size),
                          .isSurveyed = droneNumber(xmp, "RtkFlag") == fixedRtk};
    return pose.focalLength > 0 ? std::optional(pose) : std::nullopt;
}

}  // namespace framemill::media

#pragma once

#include <cmath>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "engine/media/input_listing.h"
#include "kernels/orientation.h"

namespace framemill::media {

/// Which clock a time is by. A video's header may have UTC, or not say what it has.
enum class TimeBasis : uint8_t { Camera, Utc, Unknown };

struct CaptureTime {
    /// What that clock showed, in seconds since it showed 1970.
    int64_t seconds = 0;
    /// How far that clock is ahead of UTC, if the file says.
    std::optional<int> offsetMinutes;
    TimeBasis basis = TimeBasis::Camera;
};

/// Degrees north and east, in WGS 84.
struct GeoPoint {
    double latitude = 0;
    double longitude = 0;

    bool isOnEarth() const { return std::abs(latitude) <= 90 && std::abs(longitude) <= 180; }
};

/// When and where a photo was taken, or a video begins.
struct CaptureInfo {
    std::optional<CaptureTime> time;
    /// Of the camera.
    std::optional<GeoPoint> position;
    /// Metres above sea level.
    std::optional<double> altitude;
    /// The file has degrees, but does not say north or south, or east or west. Then there is no position.
    bool lacksHemisphere = false;
    /// In millimetres: that of a photo's lens, and that which sees as much on 35 mm film.
    std::optional<double> focalLength;
    std::optional<double> focalLengthIn35mm;
    /// By a photo's EXIF.
    Orientation orientation;
    /// A photo's XMP packet, for readCameraPose().
    std::string xmp;
};

/// From a photo's EXIF, maker note, XMP or name, or from a video's header. A date and time in a video's name
/// come first: headers often hold the time at which a recording ended, or was converted. Throws InputError if
/// the file cannot be opened.
CaptureInfo readCaptureInfo(const std::filesystem::path& path, MediaKind kind);

/// When a video begins, if its name tells.
std::optional<CaptureTime> timeInVideoName(const std::filesystem::path& path);

/// The first date with a time in `text`, from the year down to seconds, as in "gate_20240501_083000",
/// "2024-05-01T08:30:00+09:00" or "2024-05-01 at 8.30.00 PM".
std::optional<CaptureTime> findDateAndTime(std::string_view text);

}  // namespace framemill::media

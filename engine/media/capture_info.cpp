#include "engine/media/capture_info.h"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <pugixml.hpp>

#include "engine/base/text.h"
#include "engine/media/byte_order.h"
#include "engine/media/media_file.h"
#include "engine/media/photo_metadata.h"
#include "engine/media/video_file.h"
#include "engine/media/video_start.h"

namespace framemill::media {
namespace {

/// Where Reconyx's camera traps keep the time in their maker note: the second, minute and hour, then the day
/// and month in either order, and the year, which always has two bytes.
struct ReconyxLayout {
    std::string_view signature;
    size_t offset;
    size_t fieldBytes;
    bool hasMonthFirst;
};

constexpr auto reconyxLayouts = std::to_array<ReconyxLayout>({
    {"\x01\xf1", 0x16, 2, true},  // HyperFire
    {"RECONYXUF", 0x3b, 1, false},
    {"RECONYXH2", 0x3e, 2, false},
    {"RECONYXMF", 0x4e, 2, true},
    {"RECONYXHF4K", 0x2f, 1, false},
});

std::string timeInMakerNote(std::string_view note) {
    for (const auto& [signature, offset, width, hasMonthFirst] : reconyxLayouts) {
        if (!note.starts_with(signature) || note.size() < offset + 5 * width + 2) continue;
        // Programs that rewrite a photo may swap the bytes of each number.
        const bool isSwapped = width == 2 && note[offset + 3 * width] == 0;
        std::array<int64_t, 6> parts{};
        for (size_t i = 0; i < parts.size(); ++i) {
            const std::string_view bytes = note.substr(offset + i * width, i == 5 ? 2 : width);
            parts[i] = isSwapped ? bigEndian(bytes) : littleEndian(bytes);
        }
        if (hasMonthFirst) std::swap(parts[3], parts[4]);
        return fmt::format("{:04}:{:02}:{:02} {:02}:{:02}:{:02}", parts[5], parts[4], parts[3], parts[2],
                           parts[1], parts[0]);
    }
    return "";
}

/// XMP has a property as an attribute or as an element.
std::string xmpProperty(const pugi::xml_document& xmp, const char* name) {
    const pugi::xml_node owner =
        xmp.find_node([name](pugi::xml_node node) { return node.attribute(name) || node.child(name); });
    return owner.attribute(name).as_string(owner.child_value(name));
}

/// XMP may leave the seconds out, and the hours of "21:08+02:00" must not be taken for them.
std::string xmpTime(const pugi::xml_document& xmp, const char* name) {
    constexpr size_t endOfMinutes = std::string_view("2024-05-07T21:08").size();
    std::string text(trimmed(xmpProperty(xmp, name)));
    if (text.size() >= endOfMinutes && text[endOfMinutes] != ':') text.insert(endOfMinutes, ":00");
    return text;
}

/// A short record follows its mark, its two numbers and its length in two bytes.
std::string iptcRecord(std::string_view block, char number) {
    const std::string head{'\x1c', 2, number, 0};
    const size_t start = block.find(head);
    if (start == std::string_view::npos || start + head.size() >= block.size()) return "";
    return std::string(block.substr(start + head.size() + 1, uint8_t(block[start + head.size()])));
}

std::string timeInIptc(std::string_view block) {
    constexpr char dateCreated = 55, timeCreated = 60;
    return iptcRecord(block, dateCreated) + ' ' + iptcRecord(block, timeCreated);
}

/// DateTime is when the file was last changed, so it comes after the other tags.
std::optional<CaptureTime> timeOfPhoto(const Exif& exif, const pugi::xml_document& xmp, std::string_view iptc,
                                       const std::string& name) {
    for (const std::string& text :
         {exif.text(Exif::DateTimeOriginal) + exif.text(Exif::OffsetTimeOriginal),
          timeInMakerNote(exif[Exif::MakerNote].bytes), xmpTime(xmp, "exif:DateTimeOriginal"),
          exif.text(Exif::DateTimeDigitized) + exif.text(Exif::OffsetTimeDigitized),
          xmpTime(xmp, "photoshop:DateCreated"), xmpTime(xmp, "xmp:CreateDate"), timeInIptc(iptc),
          exif.text(Exif::DateTime) + exif.text(Exif::OffsetTime), name})
        if (const std::optional<CaptureTime> time = findDateAndTime(text)) return time;
    return std::nullopt;
}

/// A latitude or a longitude.
struct GpsAngle {
    /// Degrees, and perhaps minutes and seconds.
    std::vector<double> parts;
    /// "N" or "North", and so on.
    std::string side;

    double unsignedDegrees() const {
        double degrees = parts.empty() ? NAN : 0;
        for (size_t i = 0; i < parts.size(); ++i) degrees += std::abs(parts[i]) / std::pow(60, i);
        return degrees;
    }

    /// `sides` has the first letters of the positive side and of the negative one.
    std::optional<double> degrees(std::string_view sides) const {
        const size_t found = sides.find(toLowerAscii(side)[0]);
        const bool hasMinus = !parts.empty() && parts[0] < 0;
        if (found == std::string_view::npos && !hasMinus) return std::nullopt;
        return found == 1 || hasMinus ? -unsignedDegrees() : unsignedDegrees();
    }
};

/// "33,51.6S"
GpsAngle xmpAngle(std::string text) {
    GpsAngle angle;
    if (!text.empty() && text.back() > '9') {
        angle.side = text.back();
        text.pop_back();
    }
    for (const std::string& part : split(text, ',')) angle.parts.push_back(parseNumber(part).value_or(NAN));
    return angle;
}

/// Cameras without a fix write zeros.
std::optional<GeoPoint> checked(GeoPoint point) {
    const bool isValid = point.isOnEarth() && (point.latitude != 0 || point.longitude != 0);
    return isValid ? std::optional(point) : std::nullopt;
}

void readPosition(const GpsAngle& latitude, const GpsAngle& longitude, CaptureInfo& info) {
    if (info.position || !checked({latitude.unsignedDegrees(), longitude.unsignedDegrees()})) return;
    const std::optional<double> north = latitude.degrees("ns"), east = longitude.degrees("ew");
    info.lacksHemisphere = !north || !east;
    if (north && east) info.position = GeoPoint{*north, *east};
}

std::optional<double> finiteNumber(const Exif::Field& field) {
    if (field.numbers.empty() || !std::isfinite(field.numbers[0])) return std::nullopt;
    return field.numbers[0];
}

std::optional<double> altitudeOfPhoto(const Exif& exif, const pugi::xml_document& xmp) {
    if (const std::optional<double> metres = finiteNumber(exif[Exif::Altitude]))
        return finiteNumber(exif[Exif::AltitudeSide]) == 1.0 ? -std::abs(*metres) : *metres;
    const std::vector<std::string> fraction = split(xmpProperty(xmp, "exif:GPSAltitude"), '/');
    if (fraction.size() != 2) return std::nullopt;
    const double metres = parseNumber(fraction[0]).value_or(NAN) / parseNumber(fraction[1]).value_or(NAN);
    if (!std::isfinite(metres)) return std::nullopt;
    return xmpProperty(xmp, "exif:GPSAltitudeRef") == "1" ? -std::abs(metres) : metres;
}

CaptureInfo readPhoto(const MediaFile& file) {
    auto [exif, packet, iptc] = readPhotoMetadata(file);
    pugi::xml_document xmp;
    xmp.load_buffer(packet.data(), packet.size());
    CaptureInfo info{.time = timeOfPhoto(exif, xmp, iptc, file.path().stem().native())};
    readPosition({exif[Exif::Latitude].numbers, exif.text(Exif::LatitudeSide)},
                 {exif[Exif::Longitude].numbers, exif.text(Exif::LongitudeSide)}, info);
    readPosition(xmpAngle(xmpProperty(xmp, "exif:GPSLatitude")),
                 xmpAngle(xmpProperty(xmp, "exif:GPSLongitude")), info);
    if (info.position) info.altitude = altitudeOfPhoto(exif, xmp);
    // 0 stands for "unknown".
    if (const auto length = finiteNumber(exif[Exif::FocalLength]); length > 0) info.focalLength = length;
    if (const auto length = finiteNumber(exif[Exif::FocalLengthIn35mm]); length > 0)
        info.focalLengthIn35mm = length;
    info.orientation = exif.orientation();
    info.xmp = std::move(packet);
    return info;
}

/// ISO 6709 in degrees: "+37.5665+126.9780+038.000/".
void readLocation(std::string_view text, CaptureInfo& info) {
    std::vector<double> parts;
    for (size_t end = 0; parts.size() < 3 && (text.starts_with('+') || text.starts_with('-'));
         text.remove_prefix(end)) {
        end = std::min(text.find_first_not_of(".0123456789", 1), text.size());
        parts.push_back(parseNumber(text.substr(1, end - 1)).value_or(NAN) * (text.front() == '-' ? -1 : 1));
    }
    if (parts.size() >= 2) info.position = checked({parts[0], parts[1]});
    if (info.position && parts.size() == 3 && std::isfinite(parts[2])) info.altitude = parts[2];
}

CaptureInfo readVideoHeader(const MediaFile& file) {
    CaptureInfo info{timeInVideoName(file.path())};
    Ffmpeg<AVFormatContext> container;
    if (openContainer(file.path(), "mov,matroska,avi,asf,mxf", container) < 0) return info;
    if (!info.time) info.time = startInHeader(file, *container);
    const std::string_view location = tagOf(*container, "com.apple.quicktime.location.ISO6709");
    readLocation(location.empty() ? tagOf(*container, "location") : location, info);
    return info;
}

}  // namespace

CaptureInfo readCaptureInfo(const std::filesystem::path& path, MediaKind kind) {
    const MediaFile file(path);
    return kind == MediaKind::Video ? readVideoHeader(file) : readPhoto(file);
}

}  // namespace framemill::media

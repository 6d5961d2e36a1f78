#include "engine/media/capture_info.h"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "engine/base/text.h"
#include "engine/media/image_header.h"
#include "engine/media/media_file.h"
#include "engine/media/tiff_tags.h"
#include "engine/media/video_file.h"

namespace framemill::media {
namespace {

using namespace std::string_view_literals;

enum ExifTag {
    ExifDirectory = 0x8769,
    GpsDirectory = 0x8825,
    DateTimeOriginal = 0x9003,
    DateTimeDigitized = 0x9004,
    OffsetTimeOriginal = 0x9011,
    // In the GPS directory. The tag before each says on which side of zero it lies.
    GpsLatitude = 2,
    GpsLongitude = 4,
    GpsAltitude = 6,
};

bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

/// Removes up to `separators` other characters and then exactly `digits` digits; -1 if they are not there.
int takeNumber(std::string_view& text, size_t separators, size_t digits) {
    for (; separators > 0 && !text.empty() && !isDigit(text.front()); --separators) text.remove_prefix(1);
    int number = 0;
    for (; digits > 0; --digits, text.remove_prefix(1)) {
        if (text.empty() || !isDigit(text.front())) return -1;
        number = number * 10 + (text.front() - '0');
    }
    return number;
}

/// "Z", "+09:00" or "-0500", as all that follows the seconds and their fraction.
std::optional<int> offsetOf(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(".0123456789"), text.size()));
    if (text == "Z") return 0;
    if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
    const int sign = text.front() == '-' ? -1 : 1;
    const int hours = takeNumber(text, 1, 2), minutes = takeNumber(text, 1, 2);
    if (hours < 0 || hours > 14 || minutes < 0 || minutes % 15 != 0 || !text.empty()) return std::nullopt;
    return sign * (hours * 60 + minutes);
}

std::optional<CaptureTime> dateAndTimeAt(std::string_view text) {
    using namespace std::chrono;
    const int years = takeNumber(text, 0, 4), months = takeNumber(text, 1, 2), days = takeNumber(text, 1, 2);
    const int hour = takeNumber(text, " at "sv.size(), 2);
    const int minute = takeNumber(text, 1, 2), second = takeNumber(text, 1, 2);
    const year_month_day date{year(years), month(months), day(days)};
    // A clock that was never set starts in 1970 or before.
    if (years <= 1970 || years > 2100 || !date.ok() || std::min({hour, minute, second}) < 0 || hour > 23 ||
        std::max(minute, second) > 59)
        return std::nullopt;
    const int64_t midnight = sys_seconds(sys_days(date)).time_since_epoch().count();
    return CaptureTime{midnight + (hour * 60 + minute) * 60 + second, offsetOf(text)};
}

/// Cameras without a fix write zeros.
std::optional<GeoPoint> checked(GeoPoint point) {
    const bool isValid = std::abs(point.latitude) <= 90 && std::abs(point.longitude) <= 180 &&
                         (point.latitude != 0 || point.longitude != 0);
    return isValid ? std::optional(point) : std::nullopt;
}

/// Where the EXIF's TIFF structure begins.
std::optional<int64_t> findExif(const MediaFile& file) {
    const ImageContainer container = containerOf(file);
    if (container == ImageContainer::Tiff) return 0;
    // JPEG has it near the start. The others may have it after their pixels, behind a mark of their own.
    constexpr int64_t pieceBytes = 1 << 17, overlap = 16;
    const std::string_view mark = container == ImageContainer::Png    ? "eXIf"
                                  : container == ImageContainer::WebP ? "EXIF"
                                                                      : "Exif";
    for (int64_t offset = 0;; offset += pieceBytes - overlap) {
        const std::string piece = file.read(offset, pieceBytes);
        for (size_t at = piece.find(mark); at != std::string::npos; at = piece.find(mark, at + 1)) {
            const std::string_view following = std::string_view(piece).substr(at, overlap + 4);
            const size_t start = std::min(following.find("II*\0"sv), following.find("MM\0*"sv));
            if (start != std::string_view::npos) return offset + int64_t(at + start);
        }
        if (container == ImageContainer::Jpeg || std::ssize(piece) < pieceBytes) return std::nullopt;
    }
}

double degreesOf(const TiffTags& gps, int tag, std::string_view negativeSide) {
    const std::vector<double> parts = gps.numbers(tag);
    if (parts.size() != 3) return NAN;
    return (parts[0] + parts[1] / 60 + parts[2] / 3600) * (gps.text(tag - 1) == negativeSide ? -1 : 1);
}

CaptureInfo readExif(const MediaFile& file) {
    const std::optional<int64_t> start = findExif(file);
    if (!start) return {};
    const TiffTags tags(file, *start), exif = tags.directory(ExifDirectory),
                                       gps = tags.directory(GpsDirectory);
    CaptureInfo info{
        findDateAndTime(exif.text(DateTimeOriginal) + exif.text(OffsetTimeOriginal)),
        checked({degreesOf(gps, GpsLatitude, "S"), degreesOf(gps, GpsLongitude, "W")}),
    };
    if (!info.time) info.time = findDateAndTime(exif.text(DateTimeDigitized));
    const std::vector<double> altitude = gps.numbers(GpsAltitude);
    if (info.position && !altitude.empty() && std::isfinite(altitude[0]))
        info.altitude = gps.numbers(GpsAltitude - 1) == std::vector{1.0} ? -altitude[0] : altitude[0];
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
    CaptureInfo info{findDateAndTime(file.path().stem().native())};
    Ffmpeg<AVFormatContext> container;
    if (openContainer(file.path(), "mov,matroska,avi,asf,mxf", container) < 0) return info;
    const auto firstOf = [&](const char* key, const char* otherKey) {
        const AVDictionaryEntry* entry = av_dict_get(container->metadata, key, nullptr, 0);
        if (!entry) entry = av_dict_get(container->metadata, otherKey, nullptr, 0);
        return std::string_view(entry ? entry->value : "");
    };
    if (!info.time) info.time = findDateAndTime(firstOf("com.apple.quicktime.creationdate", "creation_time"));
    readLocation(firstOf("com.apple.quicktime.location.ISO6709", "location"), info);
    return info;
}

}  // namespace

CaptureInfo readCaptureInfo(const std::filesystem::path& path, MediaKind kind) {
    const MediaFile file(path);
    return kind == MediaKind::Video ? readVideoHeader(file) : readExif(file);
}

std::optional<CaptureTime> findDateAndTime(std::string_view text) {
    for (size_t i = 0; i < text.size(); ++i)
        if (i == 0 || !isDigit(text[i - 1]))
            if (const std::optional<CaptureTime> time = dateAndTimeAt(text.substr(i))) return time;
    return std::nullopt;
}

}  // namespace framemill::media

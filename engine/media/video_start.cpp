// MP4 and QuickTime have one field for the time, which is meant to be the start in UTC. Many cameras put
// their local time there, and Android the end. So what else a file holds has to tell.

#include "engine/media/video_start.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "engine/base/text.h"
#include "engine/media/byte_order.h"
#include "engine/media/chunks.h"
#include "engine/media/ffmpeg.h"
#include "engine/media/media_file.h"

namespace framemill::media {
namespace {

CaptureTime inUtc(int64_t seconds) {
    return {seconds, 0, TimeBasis::Utc};
}

CaptureTime inZone(int64_t utc, int offsetMinutes) {
    return {utc + int64_t{60} * offsetMinutes, offsetMinutes};
}

/// A "Z" says nothing of where the camera stood, unlike "+00:00".
std::optional<CaptureTime> statedTime(std::string_view text) {
    const std::optional<CaptureTime> time = findDateAndTime(text);
    return time && time->offsetMinutes == 0 && (text.ends_with('Z') || text.ends_with('z'))
               ? inUtc(time->seconds)
               : time;
}

std::optional<Chunk> boxNamed(const MediaFile& file, std::string_view name, const Chunk& parent = {}) {
    return findChunk(file, ChunkLayout::Boxes, [&](const Chunk& box) { return box.name == name; }, parent);
}

/// The boxes in which cameras keep what is their own.
struct MakerBoxes {
    std::string userData;
    /// Sony's XML.
    std::string meta;

    explicit MakerBoxes(const MediaFile& file) {
        const std::optional<Chunk> movie = boxNamed(file, "moov");
        if (const auto box = movie ? boxNamed(file, "udta", *movie) : std::nullopt)
            userData = contentsOf(file, *box);
        if (const auto box = boxNamed(file, "meta")) meta = contentsOf(file, *box);
    }
};

/// Up to `most` bytes; none if there is no such mark.
std::string_view bytesAfter(std::string_view bytes, std::string_view mark, size_t most) {
    const size_t start = bytes.find(mark);
    return start == std::string_view::npos ? "" : bytes.substr(start + mark.size(), most);
}

std::optional<CaptureTime> timeInSonyXml(std::string_view xml) {
    const std::string_view value = bytesAfter(xml, "<CreationDate value=\"", 40);
    return statedTime(value.substr(0, value.find('"')));
}

/// Photo cameras add EXIF, each in a box of its own making, and that has local time: "2024:05:01 08:30:00".
std::optional<CaptureTime> timeAsInExif(std::string_view bytes) {
    constexpr std::string_view form = "0000:00:00 00:00:00";
    const auto fits = [](char byte, char wanted) {
        return wanted == '0' ? byte >= '0' && byte <= '9' : byte == wanted;
    };
    const auto found = std::ranges::search(bytes, form, fits);
    return findDateAndTime(std::string_view(found.begin(), found.end()));
}

/// GoPros have a time zone from the HERO11 on, whose firmware is "H22". Earlier ones write local time.
std::optional<CaptureTime> timeOfGoPro(std::string_view userData, int64_t stored) {
    const std::string_view firmware = bytesAfter(userData, "FIRM", 3);
    if (firmware.size() < 3 || firmware[0] != 'H') return std::nullopt;
    // The name is followed by the type, the size and the count of the value: minutes, in 16 bits.
    if (const std::string_view zone = bytesAfter(userData, std::string_view("TZONs\2\0\1", 8), 2);
        zone.size() == 2)
        return inZone(stored, int16_t(bigEndian(zone)));
    return parseNumber(firmware.substr(1)) >= 22 ? inUtc(stored) : CaptureTime{stored};
}

double longestStreamOf(const AVFormatContext& container) {
    double seconds = 0;
    for (const AVStream* stream : std::span(container.streams, container.nb_streams))
        seconds = std::max(seconds, double(stream->duration) * av_q2d(stream->time_base));
    return seconds;
}

std::optional<CaptureTime> timeOfAndroid(const AVFormatContext& container, int64_t stored) {
    constexpr double longestRecording = 30 * 86400;
    if (!av_dict_get(container.metadata, "com.android.", nullptr, AV_DICT_IGNORE_SUFFIX)) return std::nullopt;
    const int64_t start = stored - std::llround(std::min(longestStreamOf(container), longestRecording));
    const std::optional<CaptureTime> zone = findDateAndTime(
        "2000-01-01 00:00:00" + std::string(tagOf(container, "com.samsung.android.utc_offset")));
    return zone && zone->offsetMinutes ? inZone(start, *zone->offsetMinutes) : inUtc(start);
}

std::optional<CaptureTime> startOfMovie(const MediaFile& file, const AVFormatContext& container) {
    if (const auto time = statedTime(tagOf(container, "com.apple.quicktime.creationdate"))) return time;
    if (const auto time = statedTime(tagOf(container, "date")); time && time->offsetMinutes) return time;
    const MakerBoxes boxes(file);
    if (const auto time = timeInSonyXml(boxes.meta)) return time;
    if (const auto time = timeAsInExif(boxes.userData)) return time;
    const std::optional<CaptureTime> stored = findDateAndTime(tagOf(container, "creation_time"));
    if (!stored) return std::nullopt;
    if (const auto time = timeOfGoPro(boxes.userData, stored->seconds)) return time;
    if (const auto time = timeOfAndroid(container, stored->seconds)) return time;
    const bool keepsToStandard =
        tagOf(container, "encoder").starts_with("Lavf") ||
        av_dict_get(container.metadata, "com.apple.", nullptr, AV_DICT_IGNORE_SUFFIX);
    return keepsToStandard ? inUtc(stored->seconds) : CaptureTime{stored->seconds, {}, TimeBasis::Unknown};
}

}  // namespace

std::string_view tagOf(const AVFormatContext& container, const char* key) {
    const AVDictionaryEntry* entry = av_dict_get(container.metadata, key, nullptr, 0);
    return entry ? entry->value : "";
}

std::optional<CaptureTime> timeInVideoName(const std::filesystem::path& path) {
    const std::string name = path.stem();
    const std::optional<CaptureTime> time = statedTime(name);
    // Google's Pixel phones name their files in UTC.
    return time && name.starts_with("PXL_") ? inUtc(time->seconds) : time;
}

std::optional<CaptureTime> startInHeader(const MediaFile& file, const AVFormatContext& container) {
    if (std::string_view(container.iformat->name).starts_with("mov")) return startOfMovie(file, container);
    // Matroska's is UTC by its name, and FFmpeg marks it so. AVI has what the camera's clock showed.
    const std::optional<CaptureTime> copied =
        statedTime(tagOf(container, "com.apple.quicktime.creationdate"));
    return copied ? copied : statedTime(tagOf(container, "creation_time"));
}

}  // namespace framemill::media

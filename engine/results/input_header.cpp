#include "engine/results/input_header.h"

#include <cmath>

#include "engine/base/json.h"
#include "engine/base/json_writer.h"
#include "engine/media/image_probe.h"
#include "engine/media/video_probe.h"
#include "engine/results/result_set.h"

namespace framemill::results {
namespace {

void writePoint(JsonWriter& json, media::GeoPoint point) {
    json.beginArray().number(point.latitude).number(point.longitude).endArray();
}

void writeSize(JsonWriter& json, Size size) {
    json.beginArray().integer(size.width).integer(size.height).endArray();
}

void writeCapture(JsonWriter& json, const media::CaptureInfo& capture) {
    if (const auto& time = capture.time) {
        json.key("time").beginArray().integer(time->seconds).integer(int64_t(time->basis));
        if (time->offsetMinutes) json.integer(*time->offsetMinutes);
        json.endArray();
    }
    if (capture.position) writePoint(json.key("position"), *capture.position);
    if (capture.altitude) json.key("altitude").number(*capture.altitude);
}

void writeGround(JsonWriter& json, const objects::Ground& ground) {
    writeSize(json.key("size"), ground.size);
    if (const auto& pose = ground.pose) {
        json.key("pose").beginArray().number(pose->height).number(pose->yaw).number(pose->pitch);
        json.number(pose->roll).number(pose->focalLength).boolean(pose->isSurveyed).endArray();
    }
    if (!ground.isMap()) return;
    writeSize(json.key("cells"), ground.cells);
    json.key("grid").beginArray();
    for (const media::GeoPoint point : ground.grid) writePoint(json, point);
    json.endArray();
}

/// Nothing unless it is a number of at most that magnitude.
std::optional<double> numberWithin(Json json, double most) {
    return std::abs(json.number().value_or(NAN)) <= most ? json.number() : std::nullopt;
}

std::optional<media::GeoPoint> geoPointIn(Json json) {
    const media::GeoPoint point{json.element(0).number().value_or(NAN),
                                json.element(1).number().value_or(NAN)};
    return point.isOnEarth() ? std::optional(point) : std::nullopt;
}

Size sizeInHeader(Json json) {
    const auto side = [&](size_t at) { return int(numberWithin(json.element(at), 1 << 20).value_or(0)); };
    return {side(0), side(1)};
}

media::CaptureInfo captureIn(Json json) {
    media::CaptureInfo capture{.position = geoPointIn(json["position"]),
                               .altitude = json["altitude"].number()};
    const Json time = json["time"];
    const int64_t seconds = time.element(0).integer().value_or(-1),
                  basis = time.element(1).integer().value_or(-1);
    if (uint64_t(seconds) >= 1UL << 33 || uint64_t(basis) > uint64_t(media::TimeBasis::Unknown))
        return capture;
    capture.time = {.seconds = seconds, .basis = media::TimeBasis(basis)};
    if (const auto minutes = numberWithin(time.element(2), 24 * 60))
        capture.time->offsetMinutes = int(*minutes);
    return capture;
}

objects::Ground groundIn(Json json, const std::optional<media::GeoPoint>& camera) {
    objects::Ground ground{.size = sizeInHeader(json["size"]), .cells = sizeInHeader(json["cells"])};
    for (const Json point : json["grid"].elements())
        ground.grid.push_back(geoPointIn(point).value_or(media::GeoPoint{NAN, NAN}));
    if (!ground.isMap()) ground.camera = camera;
    const auto part = [&](size_t at) { return numberWithin(json["pose"].element(at), 1e9).value_or(0); };
    if (ground.camera && part(0) > 0 && part(4) > 0)
        ground.pose = {
            *camera, part(0), part(1), part(2), part(3), part(4), json["pose"].element(5).boolean() == true};
    return ground;
}

/// For a catch block. A video may have been renamed since, and a time in its name comes first.
InputHeader recordedOrRethrow(const ResultSet& results, const std::string& input, media::MediaKind kind) {
    std::optional<InputHeader> header = decodeHeader(results.recordedHeaderOf(input));
    if (!header) throw;
    if (kind == media::MediaKind::Image) return std::move(*header);
    header->ground.camera.reset();
    if (const auto time = media::timeInVideoName(input)) header->capture.time = time;
    return std::move(*header);
}

}  // namespace

std::string encodeHeader(const InputHeader& header) {
    std::string text;
    JsonWriter json(text);
    writeCapture(json.beginObject(), header.capture);
    writeGround(json, header.ground);
    if (header.statedLength > 0) json.key("seconds").number(header.statedLength);
    if (header.picture != 0) json.key("picture").string(std::to_string(header.picture));
    if (header.folder != 0) json.key("folder").string(std::to_string(header.folder));
    json.endObject();
    return text;
}

std::optional<InputHeader> decodeHeader(std::string_view text) {
    const auto document = JsonDocument::ifValid(text, JsonAuthor::Framemill);
    if (!document || !document->root()["size"].isList()) return std::nullopt;
    const Json json = document->root();
    InputHeader header{.capture = captureIn(json),
                       .statedLength = numberWithin(json["seconds"], 1e9).value_or(0),
                       .picture = json["picture"].quotedInteger(),
                       .folder = json["folder"].quotedInteger()};
    header.ground = groundIn(json, header.capture.position);
    return header.ground.isSound() ? std::optional(std::move(header)) : std::nullopt;
}

InputHeader headerOf(const ResultSet& results, const std::string& input, media::MediaKind kind) try {
    const std::filesystem::path file = results.seenFileOf(input);
    const media::CaptureInfo capture = media::readCaptureInfo(file, kind);
    if (kind == media::MediaKind::Image)
        return {capture, objects::readGround(file, capture, media::probeImage(file).size)};
    const media::VideoInfo video = media::probeVideo(file);
    return {capture, {.size = video.size}, video.isRateKnown ? video.duration : 0};
} catch (const InputError&) {
    return recordedOrRethrow(results, input, kind);
}

media::CaptureInfo captureOf(const ResultSet& results, const std::string& input, media::MediaKind kind) try {
    return media::readCaptureInfo(results.seenFileOf(input), kind);
} catch (const InputError&) {
    return recordedOrRethrow(results, input, kind).capture;
}

}  // namespace framemill::results

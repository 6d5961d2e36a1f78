#include <algorithm>
#include <charconv>
#include <cmath>
#include <memory>
#include <span>

#include "engine/base/text.h"
#include "engine/vision/mask_outline.h"
#include "engine/workflow/json.h"

namespace framemill::inline workflow {
namespace {

std::optional<Size> imageSizeIn(const std::shared_ptr<const Provenance>& provenance) {
    return provenance ? std::optional(provenance->imageSize) : std::nullopt;
}

void writeSize(JsonWriter& json, const std::optional<Size>& size) {
    json.key("image").beginObject();
    if (size && size->area() > 0)
        json.key("width").integer(size->width).key("height").integer(size->height);
    else
        json.key("width").null().key("height").null();
    json.endObject();
}

void writeOrigin(JsonWriter& json, const char* key, const Origin& origin) {
    json.key(key)
        .beginObject()
        .key("offset_x")
        .integer(origin.offset.x)
        .key("offset_y")
        .integer(origin.offset.y);
    json.key("width").integer(origin.size.width).key("height").integer(origin.size.height).endObject();
}

void writeProvenance(JsonWriter& json, const Provenance& provenance) {
    if (provenance.parent.id.empty()) return;  // A Python block gave the size alone.
    json.key("parent_id").string(provenance.parent.id);
    if (!provenance.isCutOut()) return;
    writeOrigin(json, "parent_origin", provenance.parent);
    json.key("root_parent_id").string(provenance.root.id);
    writeOrigin(json, "root_parent_origin", provenance.root);
}

void writeAttached(JsonWriter& json, const Attachment::Data& data) {
    if (const auto* number = std::get_if<double>(&data)) json.number(*number);
    if (const auto* text = std::get_if<std::string>(&data)) json.string(*text);
    if (const auto* point = std::get_if<PointF>(&data))
        json.beginArray().number(point->x).number(point->y).endArray();
    if (const auto* polygon = std::get_if<Polygon>(&data)) {
        json.beginArray();
        for (const Point point : *polygon) json.beginArray().integer(point.x).integer(point.y).endArray();
        json.endArray();
    }
}

// Roboflow gives its own attachments fixed places in a row. Any other follows them, in the order of
// attaching.
constexpr std::string_view attachedToBox[] = {"width", "height"};
constexpr std::string_view attachedEarly[] = {"path_deviation", "time_in_zone", "polygon", "angle", "rect"};
constexpr std::string_view attachedLate[] = {
    "data",           "velocity", "speed",          "smoothed_velocity",
    "smoothed_speed", "area_px",  "area_converted", "nearest_target_distance"};

void writeAttachments(JsonWriter& json, const Detection& row, std::span<const std::string_view> names) {
    for (const std::string_view name : names)
        if (const Attachment::Data* data = row.attachment(name)) writeAttached(json.key(name), *data);
}

void writeOtherAttachments(JsonWriter& json, const Detection& row) {
    for (const Attachment& attached : row.attachments) {
        const auto isIn = [&](const auto& names) { return std::ranges::count(names, attached.name) > 0; };
        if (!attached.name.starts_with(Attachment::unwritten) && !isIn(attachedToBox) &&
            !isIn(attachedEarly) && !isIn(attachedLate))
            writeAttached(json.key(attached.name), attached.data);
    }
}

/// The polygon that stands for the row's mask: at least three points, or none for a clear mask.
Polygon outlineOf(const Detection& row) {
    const auto* stored = std::get_if<Polygon>(row.attachment("polygon"));
    if (stored && stored->size() >= 3) return *stored;
    Polygon outline = largestOutline(*row.mask);
    if (!outline.empty() && outline.size() < 3) outline.resize(3, Point(outline.back()));
    return outline;
}

/// Most of a segmentation job's output, so it skips the writer's bookkeeping. There is at least one point.
void writePoints(JsonWriter& json, const Polygon& outline) {
    constexpr int mostDigits = 11, mostPerPoint = 2 * mostDigits + 16;
    const auto text = std::make_unique_for_overwrite<char[]>(outline.size() * mostPerPoint);
    char* end = text.get();
    const auto append = [&end](std::string_view piece) { end = std::ranges::copy(piece, end).out; };
    for (const Point point : outline) {
        append("{\"x\":");
        end = std::to_chars(end, end + mostDigits, point.x).ptr;
        append(".0,\"y\":");
        end = std::to_chars(end, end + mostDigits, point.y).ptr;
        append(".0},");
    }
    json.key("points").beginArray().raw({text.get(), end - 1}).endArray();
}

void writeKeypoints(JsonWriter& json, const std::vector<Keypoint>& keypoints) {
    json.key("keypoints").beginArray();
    for (const Keypoint& point : keypoints) {
        json.beginObject().key("class_id").integer(point.classId).key("class").string(point.className);
        json.key("confidence").number(point.confidence);
        json.key("x").number(point.position.x).key("y").number(point.position.y).endObject();
    }
    json.endArray();
}

void writeRunLengths(JsonWriter& json, const Detection& row) {
    const Rect bounds = row.mask->bounds();
    const Size size = row.provenance ? row.provenance->imageSize : Size{bounds.right(), bounds.bottom()};
    json.key("rle_mask")
        .beginObject()
        .key("size")
        .beginArray()
        .integer(size.height)
        .integer(size.width)
        .endArray();
    json.key("counts").string(encodeRunLengths(*row.mask, size)).endObject();
}

void writeBox(JsonWriter& json, const Detection& row) {
    const double width = std::abs(row.box.width()), height = std::abs(row.box.height());
    // A rotated rectangle's sides replace the box's, but the centre stays the box's.
    const auto side = [&](const char* name, double ofBox) {
        const auto* attached = std::get_if<double>(row.attachment(name));
        json.key(name).number(attached ? *attached : ofBox);
    };
    side("width", width);
    side("height", height);
    json.key("x").number(row.box.x1 + width / 2).key("y").number(row.box.y1 + height / 2);
}

/// Writes nothing for a row whose mask is clear, as Roboflow does.
void writeRow(JsonWriter& json, const Detection& row, bool runLengthMasks) {
    const bool hasPoints = row.mask && !runLengthMasks;
    const Polygon outline = hasPoints ? outlineOf(row) : Polygon();
    if (hasPoints && outline.empty()) return;

    writeBox(json.beginObject(), row);
    json.key("confidence").number(row.confidence).key("class_id").integer(row.classId);
    if (hasPoints) writePoints(json, outline);
    if (row.trackerId) json.key("tracker_id").integer(*row.trackerId);
    json.key("class").string(row.className).key("detection_id").string(row.id);
    writeAttachments(json, row, attachedEarly);
    if (row.provenance) writeProvenance(json, *row.provenance);
    if (row.keypoints) writeKeypoints(json, *row.keypoints);
    writeAttachments(json, row, attachedLate);
    writeOtherAttachments(json, row);
    if (row.mask && runLengthMasks) writeRunLengths(json, row);
    json.endObject();
}

void writeDetections(JsonWriter& json, const Detections& rows, bool runLengthMasks) {
    writeSize(json.beginObject(), rows.empty() ? rows.ownSize : imageSizeIn(rows.back().provenance));
    json.key("predictions").beginArray();
    for (const Detection& row : rows) writeRow(json, row, runLengthMasks);
    json.endArray().endObject();
}

Detections movedToRoot(Detections rows) {
    if (rows.empty()) {
        if (rows.rootSize) rows.ownSize = rows.rootSize;
        return rows;
    }
    const Origin root = rows.front().provenance->root;
    const Origin itself{.id = root.id, .size = root.size};
    const auto provenance = std::make_shared<const Provenance>(Provenance{root.size, itself, itself});
    for (Detection& row : rows) {
        row.translate(root.offset);
        if (row.mask) row.mask = row.mask->clipped(Rect::covering(root.size));
        row.provenance = provenance;
    }
    return rows;
}

void writeSingleLabel(JsonWriter& json, const Classification& result) {
    json.key("predictions").beginArray();
    for (const ClassScore& score : result.scores) {
        json.beginObject().key("class").string(score.className).key("class_id").integer(score.classId);
        json.key("confidence").number(score.confidence).endObject();
    }
    json.endArray()
        .key("top")
        .string(result.top().className)
        .key("confidence")
        .number(result.top().confidence);
}

void writeMultiLabel(JsonWriter& json, const Classification& result) {
    json.key("predictions").beginObject();
    for (const ClassScore& score : result.scores) {
        json.key(score.className).beginObject().key("confidence").number(score.confidence);
        json.key("class_id").integer(score.classId).endObject();
    }
    json.endObject().key("predicted_classes").beginArray();
    for (const std::string& name : result.predictedClasses) json.string(name);
    json.endArray();
}

void writeClassification(JsonWriter& json, const Classification& result) {
    json.beginObject().key("inference_id").string(result.inferenceId).key("time").number(0);
    writeSize(json, imageSizeIn(result.provenance));
    (result.multiLabel ? writeMultiLabel : writeSingleLabel)(json, result);
    json.key("prediction_type").string("classification");
    if (result.provenance)
        json.key("parent_id")
            .string(result.provenance->parent.id)
            .key("root_parent_id")
            .string(result.provenance->root.id);
    json.endObject();
}

void writeVideoMetadata(JsonWriter& json, const VideoMetadata& video) {
    json.beginObject().key("video_identifier").string(video.identifier);
    json.key("frame_number")
        .integer(video.frameNumber)
        .key("frame_timestamp")
        .string(toIsoText({video.timestamp}));
    json.key("fps").number(video.fps).key("measured_fps").null();
    json.key("comes_from_video_file").raw(video.fromVideoFile ? "true" : "null");
    json.key("total_frames")
        .raw(video.totalFrames > 0 ? std::to_string(video.totalFrames) : "null")
        .endObject();
}

void writeImage(JsonWriter& json, const Image& image, const JsonStyle& style) {
    if (style.saveImage)
        json.beginObject().key("type").string("file").key("value").string(style.saveImage(image)).endObject();
    else
        json.string("<deducted_image>");
}

}  // namespace

bool needsMovingToRoot(const Detections& rows) {
    if (rows.empty() || !rows.front().provenance) return false;
    const Provenance& first = *rows.front().provenance;
    return first.root.offset != Point{} || first.root.size != first.imageSize;
}

void writeJson(JsonWriter& json, const Value& value, const JsonStyle& style) {
    using enum Value::Type;
    switch (value.type()) {
    case Null: json.null(); break;
    case Boolean: json.boolean(value.asBoolean()); break;
    case Integer: json.integer(value.asInteger()); break;
    case Float: json.number(value.asNumber()); break;
    case String: json.string(value.asString()); break;
    case Timestamp: json.string(toIsoText(value.asTimestamp())); break;
    case Bytes: json.string(toBase64(value.asBytes().data)); break;
    case Image: writeImage(json, value.asImage(), style); break;
    case VideoMetadata: writeVideoMetadata(json, value.asVideoMetadata()); break;
    case Classification: writeClassification(json, value.asClassification()); break;
    case Detection: writeDetections(json, {value.asDetection()}, style.runLengthMasks); break;
    case Detections:
        if (style.rootCoordinates &&
            (value.asDetections().empty() || needsMovingToRoot(value.asDetections())))
            writeDetections(json, movedToRoot(value.asDetections()), style.runLengthMasks);
        else
            writeDetections(json, value.asDetections(), style.runLengthMasks);
        break;
    case List:
        json.beginArray();
        for (const Value& element : value.asList()) writeJson(json, element, style);
        json.endArray();
        break;
    case Object:
        json.beginObject();
        for (const auto& [name, member] : value.asObject()) writeJson(json.key(name), member, style);
        json.endObject();
        break;
    }
}

std::string toJson(const Value& value, const JsonStyle& style) {
    std::string text;
    JsonWriter json(text);
    writeJson(json, value, style);
    return text;
}

}  // namespace framemill::inline workflow

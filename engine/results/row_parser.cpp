#include <algorithm>
#include <cmath>

#include "engine/base/errors.h"
#include "engine/base/json.h"
#include "engine/base/json_writer.h"
#include "engine/results/result_row.h"
#include "engine/vision/run_lengths.h"

namespace framemill::results {
namespace {

std::string textOf(Json json) {
    return std::string(json.string());
}

int pixelsOf(Json json) {
    return roundToInt(json.number().value_or(0.0));
}

Size sizeOf(Json json) {
    return {std::max(pixelsOf(json["width"]), 0), std::max(pixelsOf(json["height"]), 0)};
}

bool isClassification(Json object) {
    return object["prediction_type"].string() == "classification";
}

bool isDetections(Json object) {
    return object["image"].isObject() && object["predictions"].isList() && !isClassification(object);
}

std::string memberName(const std::string& parent, std::string_view key) {
    return (parent.empty() ? "" : parent + ".") + std::string(key);
}

Box boundsOf(const Polygon& corners) {
    const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
    return {double(left.x), double(top.y), double(right.x), double(bottom.y)};
}

Polygon polygonOf(Json points) {
    Polygon polygon;
    for (const Json point : points.elements()) {
        polygon.push_back(point.isList() ? Point{pixelsOf(point.element(0)), pixelsOf(point.element(1))}
                                         : Point{pixelsOf(point["x"]), pixelsOf(point["y"])});
    }
    return polygon;
}

/// `rect` stays behind when a detection is stitched or moved out of its crop, but `x` and `y` follow.
Polygon rectangleOf(Json detection) {
    Polygon corners = polygonOf(detection["rect"]);
    if (corners.empty()) return {};
    const PointF center = boundsOf(corners).center();
    const Point shift{roundToInt(detection["x"].number().value_or(center.x) - center.x),
                      roundToInt(detection["y"].number().value_or(center.y) - center.y)};
    for (Point& corner : corners) corner = corner + shift;
    return corners;
}

Polygon outlineOf(Json detection) {
    if (Polygon points = polygonOf(detection["points"]); !points.empty()) return points;
    if (Polygon corners = rectangleOf(detection); !corners.empty()) return corners;
    return polygonOf(detection["polygon"]);
}

void readRunLengthMask(Json json, Prediction& found) {
    const Mask mask = decodeRunLengths(
        json["counts"].string(), {pixelsOf(json["size"].element(1)), pixelsOf(json["size"].element(0))});
    const std::vector<Rings> pieces = traceRings(mask);
    if (pieces.empty()) return;
    found.polygon = pieces.front().front();
    found.holes.assign(pieces.front().begin() + 1, pieces.front().end());
    std::copy_if(pieces.begin() + 1, pieces.end(), std::back_inserter(found.otherPieces),
                 [](const Rings& piece) { return piece.front().size() >= 3; });
}

Box boxOf(Json detection) {
    // With a rotated rectangle, `width` and `height` are its sides.
    if (const Polygon corners = rectangleOf(detection); !corners.empty()) return boundsOf(corners);
    const double x = detection["x"].number().value_or(0.0), y = detection["y"].number().value_or(0.0);
    const double width = detection["width"].number().value_or(0.0),
                 height = detection["height"].number().value_or(0.0);
    return {x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

void translate(Prediction& found, Point by) {
    found.box = found.box->translated(by.x, by.y);
    found.moveOutlines([by](Point point) { return point + by; });
    for (Keypoint& point : found.keypoints)
        point.position = {point.position.x + by.x, point.position.y + by.y};
}

}  // namespace

class RowParser::Implementation {
public:
    ResultRow parse(std::string_view line) {
        const Json object = read(rowAlone(line));
        ResultRow row;
        auto member = object.begin();
        row.input = textOf(*member);
        const bool isVideo = (*member).key() == "video";
        // So that sums and differences of these cannot overflow.
        if (isVideo)
            row.frame = std::clamp<int64_t>(object["frame_number"].integer().value_or(0), 0, 1L << 40);
        if (isVideo) row.timestamp = std::clamp(object["timestamp"].number().value_or(0.0), 0.0, 1e9);
        m_position.clear();
        for (++member; member != object.end(); ++member)
            if (const std::string key((*member).key());
                !isVideo || (key != "frame_number" && key != "timestamp"))
                collect(*member, key, row);
        return row;
    }

    std::string filtered(std::string_view line, const ResultFilter& filter) {
        std::string text;
        JsonWriter json(text);
        copyMembers(json, read(rowAlone(line)), "", filter);
        return text;
    }

private:
    Json read(std::string_view line) {
        Json object;
        try {
            object = m_document.read(line);
        } catch (const InputError&) {
            throw InputError(Cause::BadRow, "It is not a JSON object.");
        }
        const Json first = object.size() > 0 ? *object.begin() : Json();
        if ((first.key() != "image" && first.key() != "video") || !first.isString())
            throw InputError(Cause::BadRow, "It does not begin with the name of an image or a video.");
        return object;
    }

    void collect(Json value, const std::string& name, ResultRow& row) {
        if (value.isObject()) {
            collectObject(value, name, row);
        } else if (value.isList()) {
            m_position.push_back(0);
            for (const Json element : value) {
                collect(element, name, row);
                ++m_position.back();
            }
            m_position.pop_back();
        } else if (value.isNumber() && m_position.empty()) {
            row.numbers.emplace_back(name, value.number().value_or(0));
        } else if (value.isNull() && (row.nulls.empty() || row.nulls.back() != name)) {
            row.nulls.push_back(name);
        }
    }

    void collectObject(Json object, const std::string& name, ResultRow& row) {
        if (isDetections(object))
            row.outputs.push_back(readDetections(object, name));
        else if (isClassification(object))
            row.outputs.push_back(readClassification(object, name));
        else if (object["type"].string() == "file")
            row.savedImages.emplace_back(name, textOf(object["value"]));
        else
            for (const Json member : object) collect(member, memberName(name, member.key()), row);
    }

    static ClassScore scoreOf(Json json) {
        return {int(json["class_id"].integer().value_or(0)), textOf(json["class"]),
                json["confidence"].number().value_or(0.0)};
    }

    static Prediction readDetection(Json json) {
        Prediction found{.className = textOf(json["class"]),
                         .classId = json["class_id"].integer().value_or(0),
                         .confidence = json["confidence"].number().value_or(0.0),
                         .box = boxOf(json),
                         .polygon = outlineOf(json),
                         .id = textOf(json["detection_id"])};
        if (found.polygon.empty() && json["rle_mask"].isObject()) readRunLengthMask(json["rle_mask"], found);
        found.trackerId = json["tracker_id"].integer();
        found.timeInZone = json["time_in_zone"].number();
        for (const Json point : json["keypoints"].elements()) {
            ClassScore score = scoreOf(point);
            found.keypoints.push_back(
                {score.classId,
                 std::move(score.className),
                 score.confidence,
                 {point["x"].number().value_or(0.0), point["y"].number().value_or(0.0)}});
        }
        return found;
    }

    ResultOutput readDetections(Json object, const std::string& name) const {
        ResultOutput output{.name = name, .position = m_position, .imageSize = sizeOf(object["image"])};
        for (const Json json : object["predictions"].elements()) {
            Prediction& found = output.predictions.emplace_back(readDetection(json));
            const Json origin = json["root_parent_origin"];
            if (!origin.isObject()) continue;
            translate(found, {pixelsOf(origin["offset_x"]), pixelsOf(origin["offset_y"])});
            output.imageSize = sizeOf(origin);
        }
        return output;
    }

    ResultOutput readClassification(Json object, const std::string& name) const {
        ResultOutput output{.name = name, .position = m_position, .isClassification = true};
        const std::string id = textOf(object["parent_id"]);
        if (id == textOf(object["root_parent_id"])) output.imageSize = sizeOf(object["image"]);
        for (const Json json : object["predictions"].elements()) output.scores.push_back(scoreOf(json));
        for (const Json json : object["predictions"].members())
            output.scores.emplace_back(scoreOf(json)).className = json.key();

        const auto choose = [&](const std::string& className) {
            const auto score = std::ranges::find(output.scores, className, &ClassScore::className);
            if (score == output.scores.end()) return;
            output.predictions.push_back({.className = className,
                                          .classId = score->classId,
                                          .confidence = score->confidence,
                                          .id = id});
        };
        if (object["top"].isString()) choose(textOf(object["top"]));
        for (const Json className : object["predicted_classes"].elements()) choose(textOf(className));
        return output;
    }

    void copy(JsonWriter& json, Json value, const std::string& name, const ResultFilter& filter) const {
        if (value.isObject()) {
            copyMembers(json, value, name, filter);
        } else if (value.isList()) {
            json.beginArray();
            for (const Json element : value) copy(json, element, name, filter);
            json.endArray();
        } else if (value.isString()) {
            json.string(value.string());
        } else {
            json.raw(value.spelling());
        }
    }

    void copyMembers(JsonWriter& json, Json object, const std::string& name,
                     const ResultFilter& filter) const {
        const bool isFiltered = isDetections(object) && (filter.output.empty() || filter.output == name);
        json.beginObject();
        for (const Json member : object) {
            json.key(member.key());
            if (isFiltered && member.key() == "predictions")
                copyKept(json, member, filter);
            else
                copy(json, member, member.isObject() || member.isList() ? memberName(name, member.key()) : "",
                     filter);
        }
        json.endObject();
    }

    void copyKept(JsonWriter& json, Json detections, const ResultFilter& filter) const {
        json.beginArray();
        for (const Json detection : detections.elements()) {
            const ClassScore score = scoreOf(detection);
            if (filter.keeps(score.className, score.confidence)) copy(json, detection, "", filter);
        }
        json.endArray();
    }

    JsonDocument m_document{"null", JsonAuthor::Framemill};
    std::vector<int> m_position;
};

RowParser::RowParser() : m_implementation(std::make_unique<Implementation>()) {}

RowParser::~RowParser() = default;

ResultRow RowParser::parse(std::string_view line) {
    return m_implementation->parse(line);
}

std::string RowParser::filtered(std::string_view line, const ResultFilter& filter) {
    return m_implementation->filtered(line, filter);
}

}  // namespace framemill::results

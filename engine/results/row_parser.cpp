#include <algorithm>
#include <cmath>

#include <simdjson.h>

#include "engine/base/errors.h"
#include "engine/base/json_writer.h"
#include "engine/results/result_row.h"
#include "engine/results/run_lengths.h"
#include "engine/vision/mask_outline.h"

namespace framemill::results {
namespace {

using JsonArray = simdjson::dom::array;
using JsonObject = simdjson::dom::object;
using Json = simdjson::dom::element;
using MaybeJson = simdjson::simdjson_result<Json>;

/// `fallback` for a member that is missing or of another type.
template <class T>
T valueOr(const MaybeJson& json, T fallback) {
    T value{};
    return json.get(value) == simdjson::SUCCESS ? value : fallback;
}

template <class Visit>
void forEachElement(const MaybeJson& json, const Visit& visit) {
    JsonArray list;
    if (json.get(list) != simdjson::SUCCESS) return;
    for (const Json element : list) visit(element);
}

int pixelsOf(const MaybeJson& json) {
    return roundToInt(valueOr(json, 0.0));
}

Size sizeOf(const MaybeJson& json) {
    return {pixelsOf(json["width"]), pixelsOf(json["height"])};
}

bool isClassification(JsonObject object) {
    return valueOr(object["prediction_type"], std::string_view()) == "classification";
}

bool isDetections(JsonObject object) {
    return object["image"].is_object() && object["predictions"].is_array() && !isClassification(object);
}

std::string memberName(const std::string& parent, const std::string& key) {
    return parent.empty() ? key : parent + "." + key;
}

Box boundsOf(const Polygon& corners) {
    const auto [left, right] = std::ranges::minmax(corners, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Point::y);
    return {double(left.x), double(top.y), double(right.x), double(bottom.y)};
}

Polygon polygonOf(const MaybeJson& points) {
    Polygon polygon;
    forEachElement(points, [&](Json point) {
        polygon.push_back(point.is_array() ? Point{pixelsOf(point.at(0)), pixelsOf(point.at(1))}
                                           : Point{pixelsOf(point["x"]), pixelsOf(point["y"])});
    });
    return polygon;
}

/// `rect` stays behind when a detection is stitched or moved out of its crop, but `x` and `y` follow.
Polygon rectangleOf(Json detection) {
    Polygon corners = polygonOf(detection["rect"]);
    if (corners.empty()) return {};
    const PointF center = boundsOf(corners).center();
    const Point shift{roundToInt(valueOr(detection["x"], center.x) - center.x),
                      roundToInt(valueOr(detection["y"], center.y) - center.y)};
    for (Point& corner : corners) corner = corner + shift;
    return corners;
}

Polygon outlineOf(Json detection) {
    if (Polygon points = polygonOf(detection["points"]); !points.empty()) return points;
    if (Polygon corners = rectangleOf(detection); !corners.empty()) return corners;
    if (Polygon corners = polygonOf(detection["polygon"]); !corners.empty()) return corners;
    const MaybeJson mask = detection["rle_mask"];
    if (!mask.is_object()) return {};
    return largestOutline(decodeRunLengths(valueOr(mask["counts"], std::string_view()),
                                           {pixelsOf(mask["size"].at(1)), pixelsOf(mask["size"].at(0))}));
}

Box boxOf(Json detection) {
    // With a rotated rectangle, `width` and `height` are its sides.
    if (const Polygon corners = rectangleOf(detection); !corners.empty()) return boundsOf(corners);
    const double x = valueOr(detection["x"], 0.0), y = valueOr(detection["y"], 0.0);
    const double width = valueOr(detection["width"], 0.0), height = valueOr(detection["height"], 0.0);
    return {x - width / 2, y - height / 2, x + width / 2, y + height / 2};
}

void translate(Prediction& found, Point by) {
    found.box = found.box->translated(by.x, by.y);
    for (Point& point : found.polygon) point = point + by;
    for (Keypoint& point : found.keypoints)
        point.position = {point.position.x + by.x, point.position.y + by.y};
}

/// JsonWriter spells a byte that is not UTF-8 as half a surrogate pair, which simdjson refuses. This adds the
/// first half, which gives a character at the very end of the private planes.
std::string withPairedSurrogates(std::string_view line) {
    std::string text;
    for (size_t i = 0; i < line.size(); ++i) {
        if (line.substr(i, 4) == "\\udc") text += "\\udbff";
        text += line[i];
        if (line[i] == '\\' && i + 1 < line.size()) text += line[++i];
    }
    return text;
}

std::string withStrayBytes(std::string text) {
    for (size_t i = 0; (i = text.find("\xf4\x8f", i)) != std::string::npos; ++i)
        text.replace(i, 4, 1, char((text[i + 2] & 3) << 6 | (text[i + 3] & 0x3f)));
    return text;
}

}  // namespace

class RowParser::Implementation {
public:
    ResultRow parse(std::string_view line) {
        const JsonObject object = read(line);
        ResultRow row;
        auto member = object.begin();
        row.input = textOf(member.value());
        const bool isVideo = member.key() == "video";
        if (isVideo) row.frame = valueOr(object["frame_number"], int64_t{0});
        if (isVideo) row.timestamp = valueOr(object["timestamp"], 0.0);
        m_position.clear();
        while (++member != object.end())
            if (!isVideo || (member.key() != "frame_number" && member.key() != "timestamp"))
                collect(member.value(), decoded(member.key()), row);
        return row;
    }

    std::string filtered(std::string_view line, const ResultFilter& filter) {
        std::string text;
        JsonWriter json(text);
        copyMembers(json, read(line), "", filter);
        return text;
    }

private:
    JsonObject read(std::string_view line) {
        JsonObject object;
        simdjson::error_code error = m_parser.parse(line.data(), line.size()).get(object);
        m_hasStrayBytes = error == simdjson::STRING_ERROR;
        if (m_hasStrayBytes) {
            const std::string paired = withPairedSurrogates(line);
            error = m_parser.parse(paired).get(object);
        }
        if (error == simdjson::MEMALLOC) throw std::bad_alloc();
        if (error != simdjson::SUCCESS) throw InputError("bad_row", "It is not a JSON object.");
        const auto first = object.begin();
        if (first == object.end() || (first.key() != "image" && first.key() != "video") ||
            !first.value().is_string())
            throw InputError("bad_row", "It does not begin with the name of an image or a video.");
        return object;
    }

    std::string decoded(std::string_view text) const {
        return m_hasStrayBytes ? withStrayBytes(std::string(text)) : std::string(text);
    }

    std::string textOf(const MaybeJson& json) const { return decoded(valueOr(json, std::string_view())); }
    std::string textOf(Json json) const { return textOf(MaybeJson(Json(json))); }

    void collect(Json value, const std::string& name, ResultRow& row) {
        if (JsonObject object; value.get(object) == simdjson::SUCCESS) {
            collectObject(object, name, row);
        } else if (JsonArray list; value.get(list) == simdjson::SUCCESS) {
            m_position.push_back(0);
            for (const Json element : list) {
                collect(element, name, row);
                ++m_position.back();
            }
            m_position.pop_back();
        } else if (value.is_number() && m_position.empty()) {
            row.numbers.emplace_back(name, value.get_double().value_unsafe());
        }
    }

    void collectObject(JsonObject object, const std::string& name, ResultRow& row) {
        if (isDetections(object))
            row.outputs.push_back(readDetections(object, name));
        else if (isClassification(object))
            row.outputs.push_back(readClassification(object, name));
        else if (valueOr(object["type"], std::string_view()) == "file")
            row.savedImages.emplace_back(name, textOf(object["value"]));
        else
            for (const auto [key, member] : object) collect(member, memberName(name, decoded(key)), row);
    }

    ClassScore scoreOf(Json json) const {
        return {int(valueOr(json["class_id"], int64_t{0})), textOf(json["class"]),
                valueOr(json["confidence"], 0.0)};
    }

    Prediction readDetection(Json json) const {
        Prediction found{.className = textOf(json["class"]),
                         .classId = valueOr(json["class_id"], int64_t{0}),
                         .confidence = valueOr(json["confidence"], 0.0),
                         .box = boxOf(json),
                         .polygon = outlineOf(json),
                         .id = textOf(json["detection_id"])};
        if (int64_t id = 0; json["tracker_id"].get(id) == simdjson::SUCCESS) found.trackerId = id;
        if (double time = 0; json["time_in_zone"].get(time) == simdjson::SUCCESS) found.timeInZone = time;
        forEachElement(json["keypoints"], [&](Json point) {
            ClassScore score = scoreOf(point);
            found.keypoints.push_back({score.classId,
                                       std::move(score.className),
                                       score.confidence,
                                       {valueOr(point["x"], 0.0), valueOr(point["y"], 0.0)}});
        });
        return found;
    }

    ResultOutput readDetections(JsonObject object, const std::string& name) const {
        ResultOutput output{.name = name, .position = m_position, .imageSize = sizeOf(object["image"])};
        forEachElement(object["predictions"], [&](Json json) {
            Prediction& found = output.predictions.emplace_back(readDetection(json));
            const MaybeJson origin = json["root_parent_origin"];
            if (!origin.is_object()) return;
            translate(found, {pixelsOf(origin["offset_x"]), pixelsOf(origin["offset_y"])});
            output.imageSize = sizeOf(origin);
        });
        return output;
    }

    ResultOutput readClassification(JsonObject object, const std::string& name) const {
        ResultOutput output{.name = name, .position = m_position, .isClassification = true};
        const std::string id = textOf(object["parent_id"]);
        if (id == textOf(object["root_parent_id"])) output.imageSize = sizeOf(object["image"]);
        forEachElement(object["predictions"], [&](Json json) { output.scores.push_back(scoreOf(json)); });
        if (JsonObject byName; object["predictions"].get(byName) == simdjson::SUCCESS)
            for (const auto [className, json] : byName)
                output.scores.emplace_back(scoreOf(json)).className = decoded(className);

        const auto choose = [&](const std::string& className) {
            const auto score = std::ranges::find(output.scores, className, &ClassScore::className);
            if (score == output.scores.end()) return;
            output.predictions.push_back({.className = className,
                                          .classId = score->classId,
                                          .confidence = score->confidence,
                                          .id = id});
        };
        if (object["top"].is_string()) choose(textOf(object["top"]));
        forEachElement(object["predicted_classes"], [&](Json className) { choose(textOf(className)); });
        return output;
    }

    void copy(JsonWriter& json, Json value, const std::string& name, const ResultFilter& filter) const {
        using enum simdjson::dom::element_type;
        switch (value.type()) {
        case OBJECT: copyMembers(json, value.get_object().value_unsafe(), name, filter); break;
        case ARRAY:
            json.beginArray();
            forEachElement(Json(value), [&](Json element) { copy(json, element, name, filter); });
            json.endArray();
            break;
        case STRING: json.string(textOf(value)); break;
        case DOUBLE: json.number(value.get_double().value_unsafe()); break;
        case INT64: json.integer(value.get_int64().value_unsafe()); break;
        default: json.raw(simdjson::minify(value));
        }
    }

    void copyMembers(JsonWriter& json, JsonObject object, const std::string& name,
                     const ResultFilter& filter) const {
        const bool isFiltered = isDetections(object) && (filter.output.empty() || filter.output == name);
        json.beginObject();
        for (const auto [key, member] : object) {
            json.key(decoded(key));
            if (isFiltered && key == "predictions")
                copyKept(json, member, filter);
            else
                copy(json, member,
                     member.is_object() || member.is_array() ? memberName(name, decoded(key)) : "", filter);
        }
        json.endObject();
    }

    void copyKept(JsonWriter& json, Json detections, const ResultFilter& filter) const {
        json.beginArray();
        forEachElement(Json(detections), [&](Json detection) {
            const ClassScore score = scoreOf(detection);
            if (filter.keeps(score.className, score.confidence)) copy(json, detection, "", filter);
        });
        json.endArray();
    }

    simdjson::dom::parser m_parser;
    bool m_hasStrayBytes = false;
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

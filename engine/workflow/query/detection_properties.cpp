#include "engine/workflow/query/detection_properties.h"

namespace framemill::query {
namespace {

using Row = const Detection&;

template <Anchor anchor>
Value pointOf(Row row) {
    return Codec<PointF>::encode(anchorPoint(row, anchor));
}

Value imageDimensions(Row row) {
    if (!row.provenance) return {};
    return Value::List{row.provenance->imageSize.height, row.provenance->imageSize.width};
}

Value predictionType(Row row) {
    return row.mask ? "instance-segmentation" : row.keypoints ? "keypoint-detection" : "object-detection";
}

Value keypointPositions(Row row) {
    if (!row.keypoints) return {};
    Value::List points;
    for (const Keypoint& point : *row.keypoints) points.push_back(Codec<PointF>::encode(point.position));
    return points;
}

Value attached(Row row, const char* name) {
    const Attachment::Data* data = row.attachment(name);
    if (!data) return {};
    return std::visit([]<class T>(const T& content) { return Codec<T>::encode(content); }, *data);
}

struct Property {
    const char* name;
    /// Null for data that some block attaches under that name.
    Value (*read)(Row) = nullptr;
    bool isBoxPoint = false;

    Value of(Row row) const { return read ? read(row) : attached(row, name); }
};

constexpr Property properties[] = {
    {"confidence", [](Row row) { return Value(row.confidence); }},
    {"class_name", [](Row row) { return Value(row.className); }},
    {"class_id", [](Row row) { return Value(row.classId); }},
    {"x_min", [](Row row) { return Value(row.box.x1); }},
    {"y_min", [](Row row) { return Value(row.box.y1); }},
    {"x_max", [](Row row) { return Value(row.box.x2); }},
    {"y_max", [](Row row) { return Value(row.box.y2); }},
    {"size", [](Row row) { return Value(row.box.area()); }},
    {"center", pointOf<Anchor::Center>, true},
    {"top_left", pointOf<Anchor::TopLeft>, true},
    {"top_right", pointOf<Anchor::TopRight>, true},
    {"bottom_left", pointOf<Anchor::BottomLeft>, true},
    {"bottom_right", pointOf<Anchor::BottomRight>, true},
    {"tracker_id", [](Row row) { return row.trackerId ? Value(*row.trackerId) : Value(); }},
    {"image_dimensions", imageDimensions},
    {"prediction_type", predictionType},
    {"keypoints_xy", keypointPositions},
    {"time_in_zone"},
    {"path_deviation"},
    {"polygon"},
    {"velocity"},
    {"speed"},
    {"smoothed_velocity"},
    {"smoothed_speed"},
    {"rect"},
    {"width"},
    {"height"},
    {"angle"},
    {"area_px"},
    {"area_converted"},
    {"in_out"},
};

Value rounded(const Value& point) {
    return Value::List{roundToInt(point.asList()[0].asNumber()), roundToInt(point.asList()[1].asNumber())};
}

}  // namespace

Operation extractProperty(const Node& node) {
    return [property = node["property_name"].lookUp(properties)](const Value& row, Scope&) {
        return property.of(row.asDetection());
    };
}

Operation extractProperties(const Node& node) {
    return [property = node["property_name"].lookUp(properties)](const Value& rows, Scope&) {
        Value::List values;
        for (Row row : rows.asDetections()) {
            const Value value = property.of(row);
            if (value.isNull())
                throw StepError(std::string("the detections have no '") + property.name +
                                "'. Take them from the step that adds it.");
            values.push_back(property.isBoxPoint ? rounded(value) : value);
        }
        return values;
    };
}

}  // namespace framemill::query

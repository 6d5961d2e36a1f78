#include "engine/workflow/result_reader.h"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/vision/mask_outline.h"
#include "engine/vision/run_lengths.h"
#include "engine/workflow/codec.h"

namespace framemill::inline workflow {
namespace {

constexpr Kinds kindsOfRows = kind::detections | kind::runLengthMasks;
constexpr int longestGivenSide = 1 << 20;
constexpr int64_t mostMaskPixels = 1 << 30;

template <class T>
std::optional<T> optionalPart(const Value& object, const char* key) try {
    const Value* part = object.find(key);
    return part ? Codec<std::optional<T>>::decode(*part) : std::nullopt;
} catch (const StepError& error) {
    throw StepError(fmt::format("in '{}', {}", key, error.what()));
}

template <class T>
T requiredPart(const Value& object, const char* key) {
    if (!object.is(Value::Type::Object)) object.throwExpected(fmt::format("an object with '{}'", key));
    if (std::optional<T> part = optionalPart<T>(object, key)) return std::move(*part);
    throw StepError(fmt::format("'{}' is missing. Give a result as a Workflow's output has it.", key));
}

Size checkedSides(int width, int height) {
    if (std::min(width, height) < 1 || std::max(width, height) > longestGivenSide)
        throw StepError(fmt::format("an image's sides must be from 1 to {} pixels.", longestGivenSide));
    return {width, height};
}

Size sidesIn(const Value& object) {
    return checkedSides(requiredPart<int>(object, "width"), requiredPart<int>(object, "height"));
}

std::optional<Size> statedImageSize(const Value& result) {
    const std::optional<Value> image = optionalPart<Value>(result, "image");
    return image && optionalPart<int>(*image, "width") ? std::optional(sidesIn(*image)) : std::nullopt;
}

PointF positionIn(const Value& object) {
    return {requiredPart<double>(object, "x"), requiredPart<double>(object, "y")};
}

Origin originIn(const Value& object, std::string id) {
    const auto offset = [&](const char* key) {
        return std::clamp(requiredPart<int>(object, key), -longestGivenSide, longestGivenSide);
    };
    return {std::move(id), {offset("offset_x"), offset("offset_y")}, sidesIn(object)};
}

/// Roboflow leaves such a row out.
bool hasTooFewPoints(const Value& row) {
    const Value* points = row.find("points");
    return points && points->is(Value::Type::List) && points->asList().size() < 3;
}

std::optional<std::vector<Keypoint>> keypointsIn(const Value& row) {
    const auto given = optionalPart<Value::List>(row, "keypoints");
    if (!given) return std::nullopt;
    std::vector<Keypoint> keypoints;
    for (const Value& point : *given)
        keypoints.push_back({requiredPart<int>(point, "class_id"), requiredPart<std::string>(point, "class"),
                             requiredPart<double>(point, "confidence"), positionIn(point)});
    return keypoints;
}

template <class T>
void attachParts(const Value& given, std::initializer_list<const char*> names, Detection& row) {
    for (const char* name : names)
        if (std::optional<T> part = optionalPart<T>(given, name)) row.attach(name, std::move(*part));
}

void readAttachments(const Value& given, Detection& row) {
    attachParts<double>(
        given,
        {"path_deviation", "time_in_zone", "angle", "speed", "smoothed_speed", "area_px", "area_converted"},
        row);
    attachParts<PointF>(given, {"velocity", "smoothed_velocity"}, row);
    attachParts<Polygon>(given, {"polygon", "rect"}, row);
    attachParts<std::string>(given, {"data"}, row);
    if (row.attachment("rect")) attachParts<double>(given, {"width", "height"}, row);
    if (constexpr const char* distance = "nearest_target_distance"; given.find(distance))
        row.attach(distance,
                   optionalPart<double>(given, distance).value_or(std::numeric_limits<double>::quiet_NaN()));
}

ClassScore scoreIn(const Value& given, std::string className) {
    return {requiredPart<int>(given, "class_id"), std::move(className),
            requiredPart<double>(given, "confidence")};
}

void readSingleLabel(const Value& given, Classification& result) {
    for (const Value& score : requiredPart<Value::List>(given, "predictions"))
        result.scores.push_back(scoreIn(score, requiredPart<std::string>(score, "class")));
    const auto top = requiredPart<std::string>(given, "top");
    const auto found = std::ranges::find(result.scores, top, &ClassScore::className);
    if (found != result.scores.end())
        std::rotate(result.scores.begin(), found, found + 1);
    else if (!top.empty() || !result.scores.empty())
        throw StepError(fmt::format("'top' is '{:.80}', which is not among the 'predictions'. Add it.", top));
}

void readMultiLabel(const Value& given, Classification& result) {
    result.multiLabel = true;
    for (const auto& [name, score] : requiredPart<Value::Object>(given, "predictions"))
        result.scores.push_back(scoreIn(score, name));
    std::ranges::stable_sort(result.scores, {}, &ClassScore::classId);
    result.predictedClasses = requiredPart<std::vector<std::string>>(given, "predicted_classes");
}

}  // namespace

bool ResultReader::reads(Kinds kinds) {
    return kinds != kind::any && (kinds & (kindsOfRows | kind::classification)) != 0;
}

ResultReader::ResultReader(std::string name, Kinds kinds, Size pictureSize, Seed seed)
    : m_name(std::move(name)), m_kinds(kinds), m_pictureSize(pictureSize), m_seed(seed) {}

Value ResultReader::read(const Value& given, int levels) {
    if (given.isNull()) return given;
    if (levels > 0) {
        Value::List list;
        for (const Value& element : given.asList()) list.push_back(read(element, levels - 1));
        return list;
    }
    // The input may have other kinds as well.
    if ((m_kinds & ~(kindsOfRows | kind::classification)) != 0 && !given.find("predictions")) return given;
    const bool looksClassified = given.find("top") || given.find("predicted_classes");
    if ((m_kinds & kindsOfRows) == 0 || ((m_kinds & kind::classification) != 0 && looksClassified))
        return classificationOf(given);
    return detectionsOf(given);
}

Detections ResultReader::detectionsOf(const Value& given) {
    const std::optional<Size> size = statedImageSize(given);
    Detections rows;
    int position = 0;
    for (const Value& row : requiredPart<Value::List>(given, "predictions")) {
        ++position;
        try {
            if (!hasTooFewPoints(row)) rows.push_back(rowOf(row, size.value_or(m_pictureSize)));
        } catch (const Error& error) {
            throw StepError(fmt::format("in prediction {}, {}", position, error.what()));
        }
    }
    if (rows.empty()) rows.ownSize = size;
    return rows;
}

Detection ResultReader::rowOf(const Value& given, Size imageSize) {
    const PointF center = positionIn(given);
    const double x = requiredPart<double>(given, "width") / 2, y = requiredPart<double>(given, "height") / 2;
    Detection row{.box = {center.x - x, center.y - y, center.x + x, center.y + y},
                  .confidence = requiredPart<double>(given, "confidence"),
                  .classId = requiredPart<int64_t>(given, "class_id"),
                  .className = requiredPart<std::string>(given, "class"),
                  .id = idOf(given, "detection_id"),
                  .provenance = provenanceOf(given, imageSize),
                  .mask = maskOf(given, imageSize),
                  .keypoints = keypointsIn(given),
                  .trackerId = optionalPart<int64_t>(given, "tracker_id")};
    readAttachments(given, row);
    return row;
}

std::optional<Mask> ResultReader::maskOf(const Value& row, Size imageSize) {
    if (const auto runs = optionalPart<Value>(row, "rle_mask")) {
        const auto sides = requiredPart<Point>(*runs, "size");
        Mask mask =
            decodeRunLengths(requiredPart<std::string>(*runs, "counts"), checkedSides(sides.y, sides.x));
        spendOnMask(mask.bounds());
        return mask;
    }
    const auto points = optionalPart<Value::List>(row, "points");
    if (!points) return std::nullopt;
    Polygon outline;
    Rect bounds;
    for (const Value& point : *points) {
        const PointF place = positionIn(point);
        const auto [x, y] = outline.emplace_back(truncateToInt(place.x), truncateToInt(place.y));
        bounds = bounds.united({std::clamp(x, 0, imageSize.width), std::clamp(y, 0, imageSize.height), 1, 1});
    }
    spendOnMask(bounds);
    return fillPolygon(outline, imageSize);
}

void ResultReader::spendOnMask(const Rect& bounds) {
    m_maskPixels += bounds.size().area();
    if (m_maskPixels > mostMaskPixels)
        throw StepError("the masks span more than 2^30 pixels in all. Give fewer, or only their boxes.");
}

Classification ResultReader::classificationOf(const Value& given) {
    Classification result{.inferenceId = idOf(given, "inference_id")};
    (given.find("predicted_classes") ? readMultiLabel : readSingleLabel)(given, result);
    Provenance provenance = *provenanceOf(given, statedImageSize(given).value_or(m_pictureSize));
    provenance.root.id = optionalPart<std::string>(given, "root_parent_id").value_or(m_name);
    result.provenance = std::make_shared<const Provenance>(std::move(provenance));
    return result;
}

std::shared_ptr<const Provenance> ResultReader::provenanceOf(const Value& given, Size imageSize) const {
    Origin parent{optionalPart<std::string>(given, "parent_id").value_or(m_name), {}, imageSize};
    Origin root = parent;
    if (const auto origin = optionalPart<Value>(given, "root_parent_origin")) {
        root = originIn(*origin, optionalPart<std::string>(given, "root_parent_id").value_or(m_name));
        parent = originIn(optionalPart<Value>(given, "parent_origin").value_or(*origin), parent.id);
    }
    const Transform toInput =
        root.size == m_pictureSize
            ? Transform::shift(root.offset)
            : Transform::unknown("the input '" + m_name + "' gives them for a picture of another size.");
    return std::make_shared<const Provenance>(Provenance{imageSize, parent, root, toInput});
}

std::string ResultReader::idOf(const Value& given, const char* key) {
    const auto id = optionalPart<std::string>(given, key);
    return id ? *id : m_seed.with(m_idsDrawn++).uuid();
}

}  // namespace framemill::inline workflow

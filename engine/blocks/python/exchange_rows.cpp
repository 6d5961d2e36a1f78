// A packed row is a list: box, confidence, class id, class name, id, tracker id, record, mask, keypoints and
// what is attached. The twin of detections.py.

#include <algorithm>

#include "engine/base/errors.h"
#include "engine/blocks/python/exchange.h"
#include "engine/workflow/codec.h"
#include "engine/workflow/json.h"

namespace framemill::blocks {
namespace {

/// The keys of `data` that Roboflow writes into a row.
constexpr std::string_view writtenKeys[] = {"angle",
                                            "area_converted",
                                            "area_px",
                                            "data",
                                            "height",
                                            "nearest_target_distance",
                                            "path_deviation",
                                            "polygon",
                                            "rect",
                                            "smoothed_speed",
                                            "smoothed_velocity",
                                            "speed",
                                            "time_in_zone",
                                            "velocity",
                                            "width"};

Value attachedValue(const Attachment::Data& data) {
    if (const auto* number = std::get_if<double>(&data)) return *number;
    if (const auto* text = std::get_if<std::string>(&data)) return *text;
    if (const auto* point = std::get_if<PointF>(&data)) return Codec<PointF>::encode(*point);
    return Codec<Polygon>::encode(std::get<Polygon>(data));
}

std::optional<Attachment::Data> attachmentOf(const Value& value) try {
    if (value.isNumber()) return value.asNumber();
    if (value.is(Value::Type::String)) return value.asString();
    if (!value.asList().empty() && value.asList().front().isNumber()) return Codec<PointF>::decode(value);
    return Codec<Polygon>::decode(value);
} catch (const StepError&) {
    return std::nullopt;
}

std::vector<Keypoint> unpackKeypoints(const Value::List& points) {
    std::vector<Keypoint> keypoints;
    for (const Value& point : points) {
        const Value::List& parts = point.asList();
        keypoints.push_back({Codec<int>::decode(parts.at(0)), parts.at(1).asString(), parts.at(2).asNumber(),
                             Codec<PointF>::decode(parts.at(3))});
    }
    return keypoints;
}

bool haveSameRecords(const Provenance& one, const Provenance& other) {
    return one.imageSize == other.imageSize && one.parent == other.parent && one.root == other.root;
}

}  // namespace

Value Exchange::packRow(const Detection& row) {
    m_rows.emplace(row.id, row);
    Value::List points, attached;
    for (const Keypoint& point : row.keypoints.value_or(std::vector<Keypoint>()))
        points.emplace_back(Value::List{point.classId, point.className, point.confidence,
                                        Codec<PointF>::encode(point.position)});
    for (const auto& [name, data] : row.attachments) {
        const auto* text = std::get_if<std::string>(&data);
        const bool isPacked = text && name.starts_with(Attachment::unwritten);
        attached.insert(attached.end(), {name.substr(isPacked ? 1 : 0),
                                         isPacked ? parseJson(*text) : pack(attachedValue(data))});
    }
    return Value::List{Value::List{row.box.x1, row.box.y1, row.box.x2, row.box.y2},
                       row.confidence,
                       row.classId,
                       row.className,
                       row.id,
                       row.trackerId ? Value(*row.trackerId) : Value(),
                       packRecord(row.provenance),
                       row.mask ? packMask(*row.mask) : Value(),
                       row.keypoints ? Value(std::move(points)) : Value(),
                       tagged("dict", std::move(attached))};
}

Detection Exchange::unpackRow(const Value::List& parts) {
    const auto corners = Codec<std::vector<double>>::decode(parts.at(0));
    Detection row{Box{corners.at(0), corners.at(1), corners.at(2), corners.at(3)}, parts.at(1).asNumber(),
                  parts.at(2).asInteger(), parts.at(3).asString(), parts.at(4).asString()};
    if (row.id.empty()) row.id = m_call->newId();
    if (!parts.at(5).isNull()) row.trackerId = parts[5].asInteger();
    if (!parts.at(6).isNull()) row.provenance = std::make_shared<const Provenance>(unpackRecord(parts[6]));
    if (!parts.at(7).isNull()) row.mask = unpackMask(parts[7].asList());
    if (!parts.at(8).isNull()) row.keypoints = unpackKeypoints(parts[8].asList());

    const auto found = m_rows.find(row.id);
    const Detection* before = found == m_rows.end() ? nullptr : &found->second;
    if (before && before->provenance && row.provenance &&
        haveSameRecords(*before->provenance, *row.provenance)) {
        row.provenance = before->provenance;
        row.ownToInput = before->ownToInput;
    } else if (!row.provenance) {
        row.setToInput(before ? before->toInput() : commonTransform());
    }

    const Value::List& attached = parts.at(9).asObject().at(0).second.asList();
    for (size_t i = 0; i + 1 < attached.size(); i += 2) {
        const std::string& name = attached[i].asString();
        const bool isWritten =
            std::ranges::count(writtenKeys, name) > 0 || (before && before->attachment(name));
        if (auto data = isWritten ? attachmentOf(unpack(attached[i + 1])) : std::nullopt)
            row.attach(name, std::move(*data));
        else
            row.attach(Attachment::unwritten + name, toJson(attached[i + 1]));
    }
    return row;
}

/// Its bounds, and the blob that has its words.
Value Exchange::packMask(const Mask& mask) {
    const Rect& bounds = mask.bounds();
    std::string words;
    for (int y = bounds.y; y < bounds.bottom(); ++y)
        words.append(reinterpret_cast<const char*>(mask.row(y).data()), mask.row(y).size_bytes());
    return Value::List{bounds.x, bounds.y, bounds.width, bounds.height, packBlob(std::move(words))};
}

Mask Exchange::unpackMask(const Value::List& parts) const {
    const auto numbers = Codec<std::vector<int>>::decode(parts);
    const Rect bounds{numbers.at(0), numbers.at(1), numbers.at(2), numbers.at(3)};
    const std::string& blob = m_blobs.at(numbers.at(4));
    const auto isOnPicture = [](int number) { return number >= 0 && number <= 1 << 20; };
    if (!std::ranges::all_of(std::span(numbers).first(4), isOnPicture) ||
        blob.size() != sizeof(uint32_t) * Mask::wordsPerRow(bounds.width) * bounds.height)
        throw StepError(
            "Python gave a mask of more than 2^20 pixels a side, or without its pixels. Check its shape.");
    std::vector<uint32_t> words(blob.size() / sizeof(uint32_t));
    blob.copy(reinterpret_cast<char*>(words.data()), blob.size());
    return {bounds, std::move(words)};
}

}  // namespace framemill::blocks

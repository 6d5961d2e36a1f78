#include "engine/blocks/python/exchange.h"

#include <cmath>

#include "engine/base/text.h"
#include "engine/workflow/codec.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/json.h"

namespace framemill::blocks {
namespace {

Value packSize(Size size) {
    return Value::List{size.height, size.width};
}

Size unpackSize(const Value& packed) {
    const Point sides = Codec<Point>::decode(packed);
    return {sides.y, sides.x};
}

int64_t unpackMicroseconds(const Value& packed) {
    // Python's dates end with the year 9999.
    constexpr int64_t farthest = int64_t{1} << 58;
    const int64_t microseconds = packed.asInteger();
    if (microseconds < -farthest || microseconds > farthest)
        throw StepError("Python gave a time that has no date. Check it.");
    return microseconds;
}

Value::List packSearchedSizes(const Detections& none) {
    return {none.ownSize ? packSize(*none.ownSize) : Value(),
            none.rootSize ? packSize(*none.rootSize) : Value()};
}

Detections unpackSearchedSizes(const Value::List& sizes) {
    Detections none;
    if (!sizes.at(0).isNull()) none.ownSize = unpackSize(sizes[0]);
    if (!sizes.at(1).isNull()) none.rootSize = unpackSize(sizes[1]);
    return none;
}

}  // namespace

Value Exchange::pack(const Value& value) {
    using enum Value::Type;
    Value::List parts;
    switch (value.type()) {
    case Float:
        return std::isfinite(value.asNumber()) ? value : tagged("float", std::to_string(value.asNumber()));
    case List:
        for (const Value& element : value.asList()) parts.push_back(pack(element));
        return parts;
    case Object:
        for (const auto& [name, member] : value.asObject()) parts.insert(parts.end(), {name, pack(member)});
        return tagged("dict", std::move(parts));
    case Bytes: return tagged("bytes", packBlob(value.asBytes().data));
    case Timestamp: return tagged("time", value.asTimestamp().microseconds);
    case Classification: return pack(parseJson(toJson(value)));
    case VideoMetadata:
        return tagged("video", pack(withMember(parseJson(toJson(value)), "frame_timestamp",
                                               workflow::Timestamp{value.asVideoMetadata().timestamp})));
    case Image:
        m_images.push_back(value.asImage());
        return tagged("image",
                      Value::List{m_images.size() - 1, value.asImage().channels(),
                                  packRecord(value.asImage().provenance()), pack(value.asImage().video())});
    case Detection: return tagged("detections", Value::List(1, packRow(value.asDetection())));
    case Detections:
        if (value.asDetections().empty()) return tagged("nothing", packSearchedSizes(value.asDetections()));
        for (const vision::Detection& row : value.asDetections()) parts.push_back(packRow(row));
        return tagged("detections", std::move(parts));
    default: return value;
    }
}

Value Exchange::unpack(const Value& packed) try {
    if (packed.is(Value::Type::List)) {
        Value::List list;
        for (const Value& element : packed.asList()) list.push_back(unpack(element));
        return list;
    }
    if (!packed.is(Value::Type::Object)) return packed;
    const auto& [tag, content] = packed.asObject().at(0);
    if (tag == "float") return std::stod(content.asString());
    if (tag == "bytes") return Bytes{m_blobs.at(content.asInteger())};
    if (tag == "time") return Timestamp{unpackMicroseconds(content)};
    if (tag == "same") return image(content.asInteger());
    const Value::List& parts = content.asList();
    if (tag == "image") return unpackImage(parts);
    if (tag == "video") return unpackVideo(parts);
    if (tag == "nothing") return unpackSearchedSizes(parts);
    if (tag == "detections") {
        Detections rows;
        for (const Value& row : parts) rows.push_back(unpackRow(row.asList()));
        return rows;
    }
    Value::Object object;
    for (size_t i = 0; i + 1 < parts.size(); i += 2)
        object.emplace_back(parts[i].asString(), unpack(parts[i + 1]));
    return object;
} catch (const std::logic_error&) {
    throw StepError("Python's answer lacks a part. Return only the kinds of values that a block may give.");
}

Value Exchange::packBlob(std::string bytes) {
    m_blobs.push_back(std::move(bytes));
    return m_blobs.size() - 1;
}

/// The image's size, and then the id, the offset and the size of the parent and of the root.
Value Exchange::packRecord(const std::shared_ptr<const Provenance>& provenance) {
    if (!provenance) return {};
    const Provenance& record = *provenance;
    const auto known = m_records.find(record.parent.id);
    if (known == m_records.end() || known->second != provenance)
        m_records.emplace(record.parent.id, provenance);
    return Value::List{
        packSize(record.imageSize),   record.parent.id, Codec<Point>::encode(record.parent.offset),
        packSize(record.parent.size), record.root.id,   Codec<Point>::encode(record.root.offset),
        packSize(record.root.size)};
}

Provenance Exchange::unpackRecord(const Value& record) const {
    const Value::List& parts = record.asList();
    const auto originAt = [&](size_t first) {
        return Origin{parts.at(first).asString(), Codec<Point>::decode(parts.at(first + 1)),
                      unpackSize(parts.at(first + 2))};
    };
    Provenance provenance{unpackSize(parts.at(0)), originAt(1), originAt(4)};
    provenance.toInput = transformOf(provenance);
    return provenance;
}

Value Exchange::unpackImage(const Value::List& parts) {
    Provenance record = unpackRecord(parts.at(1));
    VideoMetadata video = parts.at(2).isNull() ? VideoMetadata{.identifier = record.parent.id,
                                                               .timestamp = m_call->input().video().timestamp}
                                               : unpack(parts.at(2)).asVideoMetadata();
    const Image image(m_pictures.at(parts.at(0).asInteger()), std::move(record), std::move(video));
    m_records.emplace(image.provenance()->parent.id, image.provenance());
    return image;
}

VideoMetadata Exchange::unpackVideo(const Value::List& parts) const {
    VideoMetadata video = parts.at(4).asBoolean() ? m_call->input().video() : VideoMetadata();
    video.identifier = parts.at(0).asString();
    video.frameNumber = parts.at(1).asInteger();
    video.fps = parts.at(2).asNumber();
    video.timestamp = unpackMicroseconds(parts.at(3));
    video.fromVideoFile = parts.at(4).asBoolean();
    return video;
}

Transform Exchange::transformOf(const Provenance& record) const {
    if (record.parent.id.empty() || record.imageSize.area() == 0) {
        const auto named = m_records.find(record.parent.id);
        return named == m_records.end() ? commonTransform() : named->second->toInput;
    }
    const auto [first, end] = m_records.equal_range(record.parent.id);
    for (auto known = first; known != end; ++known)
        if (known->second->imageSize == record.imageSize) return known->second->toInput;
    if (first != end) return m_call->newPicture();

    // A block that keeps rows between frames may give them when none came in.
    const Provenance& input = *m_call->input().provenance();
    if (record.parent == input.parent && record.imageSize == input.imageSize) return input.toInput;
    for (const Image& source : m_images) {
        const Origin& root = source.provenance()->root;
        if (!record.isCutOut() || record.parent.size != source.size() || record.root.id != root.id ||
            record.root.offset != root.offset + record.parent.offset)
            continue;
        Transform cut = Transform::shift(record.parent.offset).then(source.toInput());
        cut.varies = true;
        return cut;
    }
    return m_call->newPicture();
}

/// For rows that name no picture: they are on the one that the block saw.
Transform Exchange::commonTransform() const {
    const Transform& first =
        m_records.empty() ? m_call->input().toInput() : m_records.begin()->second->toInput;
    for (const auto& [id, record] : m_records)
        if (!record->toInput.matches(first))
            return Transform::unknown("the step '" + m_call->stepName() +
                                      "' saw several pictures, and gave its detections no parent_id.");
    return first;
}

}  // namespace framemill::blocks

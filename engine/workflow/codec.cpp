#include "engine/workflow/codec.h"

#include <cmath>
#include <limits>

#include "engine/base/text.h"

namespace framemill::inline workflow {
namespace {

std::optional<double> lenientNumber(const Value& value) {
    if (value.is(Value::Type::String)) return parseNumber(value.asString());
    if (value.is(Value::Type::Boolean)) return value.asBoolean() ? 1 : 0;
    return value.isNumber() ? std::optional(value.asNumber()) : std::nullopt;
}

void read(const Value& value, double& target) {
    const std::optional<double> number = lenientNumber(value);
    if (!number || !std::isfinite(*number)) value.throwExpected("a number");
    target = *number;
}

void read(const Value& value, int64_t& target) {
    if (value.is(Value::Type::Integer)) {
        target = value.asInteger();
        return;
    }
    const std::optional<double> number = lenientNumber(value);
    if (!number || *number != std::trunc(*number) || std::abs(*number) > 0x1p62)
        value.throwExpected("a whole number");
    target = int64_t(*number);
}

void read(const Value& value, int& target) {
    const int64_t wide = Codec<int64_t>::decode(value);
    if (!std::in_range<int>(wide)) value.throwExpected("a whole number of at most 2147483647");
    target = int(wide);
}

void read(const Value& value, bool& target) {
    const std::string word = value.is(Value::Type::String) ? toLowerAscii(value.asString()) : "";
    const std::optional<double> number = lenientNumber(value);
    target = number == 1 || word == "true" || word == "yes" || word == "on";
    if (!target && number != 0 && word != "false" && word != "no" && word != "off")
        value.throwExpected("true or false");
}

void read(const Value& value, std::string& target) {
    target = value.asString();
}

void read(const Value& value, Image& target) {
    target = value.asImage();
}

void read(const Value& value, VideoMetadata& target) {
    target = value.asVideoMetadata();
}

void read(const Value& value, Detections& target) {
    target = value.asDetections();
}

void read(const Value& value, Classification& target) {
    target = value.asClassification();
}

}  // namespace

template <class T, Kinds kinds, bool isData>
T PlainCodec<T, kinds, isData>::decode(const Value& value) {
    T target{};
    read(value, target);
    return target;
}

template struct PlainCodec<bool, kind::boolean>;
template struct PlainCodec<int, kind::number>;
template struct PlainCodec<int64_t, kind::number>;
template struct PlainCodec<double, kind::number>;
template struct PlainCodec<std::string, kind::string>;
template struct PlainCodec<Image, kind::image, true>;
template struct PlainCodec<VideoMetadata, kind::videoMetadata, true>;
template struct PlainCodec<Detections, kind::detections, true>;
template struct PlainCodec<Classification, kind::classification, true>;

PointF Codec<PointF>::decode(const Value& value) {
    if (!value.is(Value::Type::List) || value.asList().size() != 2) value.throwExpected("a point, [x, y]");
    return {Codec<double>::decode(value.asList()[0]), Codec<double>::decode(value.asList()[1])};
}

Point Codec<Point>::decode(const Value& value) {
    const PointF point = Codec<PointF>::decode(value);
    return {truncateToInt(point.x), truncateToInt(point.y)};
}

StepTarget Codec<StepTarget>::decode(const Value& value) {
    constexpr std::string_view prefix = "$steps.";
    const std::string_view text = value.is(Value::Type::String) ? value.asString() : std::string_view();
    if (!text.starts_with(prefix) || text.find('.', prefix.size()) != std::string_view::npos)
        value.throwExpected("a step, written $steps.NAME");
    return {std::string(text.substr(prefix.size()))};
}

}  // namespace framemill::inline workflow

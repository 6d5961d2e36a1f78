#include "engine/workflow/value.h"

#include <ctime>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace framemill::inline workflow {
namespace {

const char* nameOf(Value::Type type) {
    switch (type) {
    case Value::Type::Null: return "null";
    case Value::Type::Boolean: return "true or false";
    case Value::Type::Integer: return "a whole number";
    case Value::Type::Float: return "a number";
    case Value::Type::String: return "text";
    case Value::Type::List: return "a list";
    case Value::Type::Object: return "an object";
    case Value::Type::Image: return "an image";
    case Value::Type::VideoMetadata: return "video metadata";
    case Value::Type::Detections: return "detections";
    case Value::Type::Detection: return "one detection";
    case Value::Type::Classification: return "a classification";
    case Value::Type::Timestamp: return "a timestamp";
    case Value::Type::Bytes: break;
    }
    return "bytes";
}

template <class T>
std::shared_ptr<const void> share(T value) {
    return std::make_shared<const T>(std::move(value));
}

}  // namespace

Value::Value(const char* text) : Value(std::string(text)) {}
Value::Value(std::string text) : Value(Type::String, share(std::move(text))) {}
Value::Value(List list) : Value(Type::List, share(std::move(list))) {}
Value::Value(Object object) : Value(Type::Object, share(std::move(object))) {}
Value::Value(Image image) : Value(Type::Image, share(std::move(image))) {}
Value::Value(VideoMetadata video) : Value(Type::VideoMetadata, share(std::move(video))) {}
Value::Value(Detections detections) : Value(Type::Detections, share(std::move(detections))) {}
Value::Value(Detection detection) : Value(Type::Detection, share(std::move(detection))) {}
Value::Value(Classification classification) : Value(Type::Classification, share(std::move(classification))) {}
Value::Value(Bytes bytes) : Value(Type::Bytes, share(std::move(bytes))) {}

void Value::require(Type type) const {
    if (m_type != type) throwExpected(nameOf(type));
}

template <class T>
const T& Value::shared(Type type) const {
    require(type);
    return *static_cast<const T*>(m_shared.get());
}

bool Value::asBoolean() const {
    require(Type::Boolean);
    return m_integer != 0;
}

int64_t Value::asInteger() const {
    require(Type::Integer);
    return m_integer;
}

double Value::asNumber() const {
    if (is(Type::Integer)) return double(m_integer);
    require(Type::Float);
    return m_float;
}

const std::string& Value::asString() const {
    return shared<std::string>(Type::String);
}

const Value::List& Value::asList() const {
    return shared<List>(Type::List);
}

const Value::Object& Value::asObject() const {
    return shared<Object>(Type::Object);
}

const Image& Value::asImage() const {
    return shared<Image>(Type::Image);
}

const VideoMetadata& Value::asVideoMetadata() const {
    return shared<VideoMetadata>(Type::VideoMetadata);
}

const Detections& Value::asDetections() const {
    return shared<Detections>(Type::Detections);
}

const Detection& Value::asDetection() const {
    return shared<Detection>(Type::Detection);
}

const Classification& Value::asClassification() const {
    return shared<Classification>(Type::Classification);
}

Timestamp Value::asTimestamp() const {
    require(Type::Timestamp);
    return {m_integer};
}

const Bytes& Value::asBytes() const {
    return shared<Bytes>(Type::Bytes);
}

const Value* Value::find(std::string_view key) const {
    return is(Type::Object) ? findMember(asObject(), key) : nullptr;
}

std::string Value::describe() const {
    if (is(Type::Boolean)) return asBoolean() ? "true" : "false";
    if (is(Type::Integer)) return fmt::format("the number {}", m_integer);
    if (is(Type::String)) return fmt::format("the text \"{:.80}\"", asString());
    if (!is(Type::Float)) return nameOf(m_type);
    std::string text = "the number ";
    appendFloat(text, m_float);
    return text;
}

void Value::throwExpected(std::string_view what) const {
    throw StepError(fmt::format("expected {}, but got {}.", what, describe()));
}

const Value* findMember(const Value::Object& object, std::string_view key) {
    for (const auto& [name, value] : object)
        if (name == key) return &value;
    return nullptr;
}

std::string toIsoText(Timestamp time) {
    constexpr int64_t perSecond = 1'000'000;
    const int64_t fraction = (time.microseconds % perSecond + perSecond) % perSecond;
    const std::time_t seconds = (time.microseconds - fraction) / perSecond;
    std::tm utc{};
    gmtime_r(&seconds, &utc);
    return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}+00:00", utc.tm_year + 1900, utc.tm_mon + 1,
                       utc.tm_mday, utc.tm_hour, utc.tm_min, utc.tm_sec,
                       fraction != 0 ? fmt::format(".{:06}", fraction) : "");
}

}  // namespace framemill::inline workflow

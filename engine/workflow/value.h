#pragma once

#include <concepts>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/vision/classification.h"
#include "engine/vision/detections.h"
#include "engine/vision/image.h"

namespace framemill::inline workflow {

/// Values by name, in the order in which they were given.
template <class T>
using Named = std::vector<std::pair<std::string, T>>;

/// Microseconds since 1970 UTC.
struct Timestamp {
    int64_t microseconds = 0;
};

struct Bytes {
    std::string data;
};

/// Anything that passes between steps: JSON's types and ours. Immutable, and cheap to copy.
/// The `as...` accessors convert nothing; on another type they throw StepError, saying what was found.
class Value {
public:
    enum class Type {
        Null,
        Boolean,
        Integer,
        Float,
        String,
        List,
        Object,
        Image,
        VideoMetadata,
        Detections,
        /// One row of a set, as the query language sees it inside a filter.
        Detection,
        Classification,
        Timestamp,
        Bytes,
    };
    using List = std::vector<Value>;
    using Object = Named<Value>;

    Value() = default;
    template <std::integral Integer>
    Value(Integer number)
        : m_type(std::same_as<Integer, bool> ? Type::Boolean : Type::Integer), m_integer(int64_t(number)) {}
    Value(double number) : m_type(Type::Float), m_float(number) {}
    Value(const char* text);
    Value(std::string text);
    Value(List list);
    Value(Object object);
    Value(Image image);
    Value(VideoMetadata video);
    Value(Detections detections);
    Value(Detection detection);
    Value(Classification classification);
    Value(Timestamp time) : m_type(Type::Timestamp), m_integer(time.microseconds) {}
    Value(Bytes bytes);

    Type type() const { return m_type; }
    bool is(Type type) const { return m_type == type; }
    bool isNull() const { return is(Type::Null); }
    bool isNumber() const { return is(Type::Integer) || is(Type::Float); }

    bool asBoolean() const;
    int64_t asInteger() const;
    /// An integer or a float.
    double asNumber() const;
    const std::string& asString() const;
    const List& asList() const;
    const Object& asObject() const;
    const Image& asImage() const;
    const VideoMetadata& asVideoMetadata() const;
    const Detections& asDetections() const;
    const Detection& asDetection() const;
    const Classification& asClassification() const;
    Timestamp asTimestamp() const;
    const Bytes& asBytes() const;

    /// An object's member; nullptr if there is none, or if this is no object.
    const Value* find(std::string_view key) const;

    /// For messages: `the text "abc"`, `the number 1.5`, `a list`, `an image`.
    std::string describe() const;
    /// Throws StepError: "expected <what>, but got <describe()>".
    [[noreturn]] void throwExpected(std::string_view what) const;

private:
    Value(Type type, std::shared_ptr<const void> shared) : m_type(type), m_shared(std::move(shared)) {}
    void require(Type type) const;
    template <class T>
    const T& shared(Type type) const;

    Type m_type = Type::Null;
    union {
        int64_t m_integer = 0;
        double m_float;
    };
    std::shared_ptr<const void> m_shared;
};

/// The member named `key`, or nullptr.
const Value* findMember(const Value::Object& object, std::string_view key);

/// ISO 8601 in UTC, as Python writes it: 2025-03-25T13:05:00+00:00, with microseconds if there are any.
std::string toIsoText(Timestamp time);

}  // namespace framemill::inline workflow

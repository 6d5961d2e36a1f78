#pragma once

#include <optional>
#include <string>
#include <type_traits>
#include <vector>

#include "engine/workflow/kinds.h"
#include "engine/workflow/value.h"

namespace framemill::inline workflow {

/// What the engine must know about a field's C++ type.
struct TypeTraits {
    /// What a selector in the field may refer to.
    Kinds kinds = kind::any;
    /// For a list or an object, what a selector among its elements may refer to; 0 if there can be none.
    Kinds elementKinds = 0;
    /// Images, predictions and metadata: only a selector can supply them.
    bool isData = false;
    /// No selector is looked for in it: a query.
    bool isLiteral = false;
    bool isOptional = false;
    bool isEnum = false;
    bool isChildren = false;
    /// Null children stay in their list, so that the others keep their places.
    bool keepsNullChildren = false;
    bool isStepTarget = false;
    bool isColor = false;
};

/// Converts between a Value and the type of a block's field or output. It has `traits`, `decode` (which
/// throws StepError) and, for outputs and defaults, `encode`.
template <class T>
struct Codec;

/// A block's own type brings its codec along, as the member type `Conversion`.
template <class T>
    requires requires { typename T::Conversion; }
struct Codec<T> : T::Conversion {};

/// A field one level deeper than its step: the values that belong to one parent, in order.
template <class T>
struct Children : std::vector<T> {};

/// A step that a gate controls, written `$steps.name`.
struct StepTarget {
    std::string name;
};

/// The codec of a type that converts implicitly to a Value.
template <class T, Kinds kinds, bool isData = false>
struct PlainCodec {
    static constexpr TypeTraits traits{.kinds = kinds, .isData = isData};
    static T decode(const Value& value);
    static Value encode(T value) { return Value(std::move(value)); }
};

// Scalars are read as leniently as Roboflow reads them: "0.5" is a number, 640.0 an integer, 1 is true.
// clang-format off
template <> struct Codec<bool> : PlainCodec<bool, kind::boolean> {};
template <> struct Codec<int> : PlainCodec<int, kind::number> {};
template <> struct Codec<int64_t> : PlainCodec<int64_t, kind::number> {};
template <> struct Codec<double> : PlainCodec<double, kind::number> {};
template <> struct Codec<std::string> : PlainCodec<std::string, kind::string> {};
template <> struct Codec<Image> : PlainCodec<Image, kind::image, true> {};
template <> struct Codec<VideoMetadata> : PlainCodec<VideoMetadata, kind::videoMetadata, true> {};
template <> struct Codec<Detections> : PlainCodec<Detections, kind::detections, true> {};
template <> struct Codec<Classification> : PlainCodec<Classification, kind::classification, true> {};
// clang-format on

template <>
struct Codec<Value> {
    static constexpr TypeTraits traits{};
    static Value decode(const Value& value) { return value; }
    static Value encode(Value value) { return value; }
};

/// `[x, y]`.
template <>
struct Codec<PointF> {
    static constexpr TypeTraits traits{.kinds = kind::list};
    static PointF decode(const Value& value);
    static Value encode(PointF point) { return Value::List{point.x, point.y}; }
};

/// `[x, y]`; fractions are cut off.
template <>
struct Codec<Point> {
    static constexpr TypeTraits traits{.kinds = kind::list};
    static Point decode(const Value& value);
    static Value encode(Point point) { return Value::List{point.x, point.y}; }
};

template <>
struct Codec<StepTarget> {
    static constexpr TypeTraits traits{.isLiteral = true, .isStepTarget = true};
    static StepTarget decode(const Value& value);
    static Value encode(const StepTarget& target) { return "$steps." + target.name; }
};

/// An enumerator is named by the entry of its field's `choices` at its position.
template <class T>
    requires std::is_enum_v<T>
struct Codec<T> {
    static constexpr TypeTraits traits{.kinds = kind::string, .isEnum = true};
    static T decode(const Value& position) { return T(position.asInteger()); }
    static Value encode(T choice) { return int(choice); }
};

template <class T>
concept Encodable = requires(T value) { Codec<T>::encode(std::move(value)); };

template <class T>
struct Codec<std::optional<T>> {
    static constexpr TypeTraits traits = [] {
        TypeTraits inner = Codec<T>::traits;
        inner.isOptional = true;
        return inner;
    }();
    static std::optional<T> decode(const Value& value) {
        return value.isNull() ? std::nullopt : std::optional<T>(Codec<T>::decode(value));
    }
    static Value encode(std::optional<T> value)
        requires Encodable<T>
    {
        return value ? Codec<T>::encode(std::move(*value)) : Value();
    }
};

constexpr TypeTraits collectionTraits(Kinds kinds, const TypeTraits& element) {
    return {.kinds = kinds,
            .elementKinds = element.kinds,
            .isData = element.isData,
            .isLiteral = element.isLiteral,
            .isStepTarget = element.isStepTarget};
}

template <class T>
struct Codec<std::vector<T>> {
    static constexpr TypeTraits traits = collectionTraits(kind::list, Codec<T>::traits);
    static std::vector<T> decode(const Value& value) {
        std::vector<T> list;
        for (const Value& element : value.asList()) list.push_back(Codec<T>::decode(element));
        return list;
    }
    static Value encode(std::vector<T> list)  // NOLINT(performance-unnecessary-value-param)
        requires Encodable<T>
    {
        Value::List values;
        for (auto&& element : list) values.push_back(Codec<T>::encode(std::move(element)));
        return values;
    }
};

template <class T>
struct Codec<Named<T>> {
    static constexpr TypeTraits traits = collectionTraits(kind::dictionary, Codec<T>::traits);
    static Named<T> decode(const Value& value) {
        Named<T> named;
        for (const auto& [name, element] : value.asObject())
            named.emplace_back(name, Codec<T>::decode(element));
        return named;
    }
    static Value encode(Named<T> named)
        requires Encodable<T>
    {
        Value::Object values;
        for (auto& [name, element] : named) values.emplace_back(name, Codec<T>::encode(std::move(element)));
        return values;
    }
};

template <class T>
struct Codec<Children<T>> {
    static constexpr TypeTraits traits{.kinds = Codec<T>::traits.kinds, .isData = true, .isChildren = true};
    static Children<T> decode(const Value& value) { return {Codec<std::vector<T>>::decode(value)}; }
};

}  // namespace framemill::inline workflow

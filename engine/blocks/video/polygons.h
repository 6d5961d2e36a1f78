#pragma once

#include <vector>

#include "engine/workflow/codec.h"

namespace framemill {

/// A field that holds one polygon, `[[x, y], ...]`, or a list of them.
struct Polygons : std::vector<Polygon> {};

template <>
struct Codec<Polygons> {
    static constexpr TypeTraits traits{.kinds = kind::list, .elementKinds = kind::list};
    static Polygons decode(const Value& value) {
        const auto isList = [](const Value& element) { return element.is(Value::Type::List); };
        const Value::List& list = value.asList();
        if (list.empty()) return {};
        if (isList(list[0]) && (list[0].asList().empty() || isList(list[0].asList()[0])))
            return {Codec<std::vector<Polygon>>::decode(value)};
        return {{Codec<Polygon>::decode(value)}};
    }
};

}  // namespace framemill

#pragma once

#include <vector>

#include "engine/workflow/codec.h"

namespace framemill::blocks {

/// A field that holds one polygon, `[[x, y], ...]`, or a list of them.
template <class Corner>
struct Polygons : std::vector<std::vector<Corner>> {
    struct Conversion;
};

template <class Corner>
struct Polygons<Corner>::Conversion {
    static constexpr TypeTraits traits{.kinds = kind::list, .elementKinds = kind::list};
    static Polygons<Corner> decode(const Value& value) {
        const auto isList = [](const Value& element) { return element.is(Value::Type::List); };
        const Value::List& list = value.asList();
        if (list.empty()) return {};
        if (isList(list[0]) && (list[0].asList().empty() || isList(list[0].asList()[0])))
            return {Codec<std::vector<std::vector<Corner>>>::decode(value)};
        return {{Codec<std::vector<Corner>>::decode(value)}};
    }
    static Value encode(Polygons<Corner> polygons) {
        return Codec<std::vector<std::vector<Corner>>>::encode(std::move(polygons));
    }
};

}  // namespace framemill::blocks

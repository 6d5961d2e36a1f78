#pragma once

#include <QString>
#include <optional>
#include <string>
#include <vector>

#include "engine/workflow/value.h"

namespace framemill::inline workflow {
struct BlockType;
struct FieldInfo;
}  // namespace framemill::inline workflow

namespace framemill::ui {

enum class FieldShape { Boolean, Integer, Number, Choice, Text, TextList, Color, Json };

/// What a form must know to let somebody edit one value.
struct FieldSpec {
    /// The key, as in the definition.
    std::string name;
    /// A sentence in the user's language; may be empty.
    QString help;
    FieldShape shape = FieldShape::Json;
    /// Both are allowed values.
    std::optional<double> min;
    std::optional<double> max;
    std::vector<std::string> choices;
    /// It may be left empty, which gives null.
    bool isOptional = false;
    bool isModelId = false;
    Value defaultValue;

    /// "Slice width" for `slice_width`.
    QString label() const;
};

/// `field` is one of `block`'s.
FieldSpec specOfField(const BlockType& block, const FieldInfo& field);

/// The parameters of a bare definition (see unwrapDefinition()), in its order. Each is edited like the first
/// field that it feeds, or else by its kind or its default. Whatever is malformed is passed over.
std::vector<FieldSpec> specsOfParameters(const Value& definition);

}  // namespace framemill::ui

#include "ui/forms/field_spec.h"

#include <QStringList>

#include "engine/base/errors.h"
#include "engine/blocks/blocks.h"
#include "engine/workflow/editing/json_values.h"
#include "engine/workflow/editing/workflow_draft.h"
#include "ui/base/text.h"

namespace framemill::ui {
namespace {

/// Whole numbers and fractions are of one kind; only the field's decoder tells them apart.
bool takesFractions(const BlockType& block, const FieldInfo& field) try {
    const std::unique_ptr<Block> scratch = block.prototype->clone();
    field.type->decode(0.5, static_cast<char*>(scratch->fields()) + field.offset);
    return true;
} catch (const StepError&) {
    return false;
}

FieldShape shapeOf(const BlockType& block, const FieldInfo& field) {
    const Kinds kinds = field.traits().kinds;
    if (!field.options.choices.empty()) return FieldShape::Choice;
    if (kinds == kind::boolean) return FieldShape::Boolean;
    if (kinds == kind::number) return takesFractions(block, field) ? FieldShape::Number : FieldShape::Integer;
    if (kinds == kind::string) return FieldShape::Text;
    if (kinds == kind::list && field.traits().elementKinds == kind::string) return FieldShape::TextList;
    return field.traits().isColor ? FieldShape::Color : FieldShape::Json;
}

FieldShape shapeOfUnused(const Value& input, const Value& fallback) {
    const Value::List declared = listMember(input, "kind");
    const bool hasOneKind = declared.size() == 1 && declared[0].is(Value::Type::String);
    const Kinds kinds = hasOneKind ? kindNamed(declared[0].asString()) : 0;
    if (kinds == kind::boolean || fallback.is(Value::Type::Boolean)) return FieldShape::Boolean;
    if (kinds == kind::number || fallback.isNumber()) return FieldShape::Number;
    return kinds == kind::string || fallback.is(Value::Type::String) ? FieldShape::Text : FieldShape::Json;
}

std::optional<FieldSpec> specOfFirstUse(const Value& definition, const std::string& selector) {
    for (const Value& step : listMember(definition, "steps")) {
        const BlockType* block = blocks::builtInBlocks().find(textMember(step, "type"));
        if (!block) continue;
        for (const FieldInfo& field : block->fields)
            if (textMember(step, keyOf(step, field)) == selector) return specOfField(*block, field);
    }
    return std::nullopt;
}

}  // namespace

/// The labels that are translated. Others stay as the Workflow spells them, above their translated help.
[[maybe_unused]] static constexpr const char* commonLabels[] = {
    QT_TRANSLATE_NOOP("field", "Classes"),
    QT_TRANSLATE_NOOP("field", "Class filter"),
    QT_TRANSLATE_NOOP("field", "Confidence"),
    QT_TRANSLATE_NOOP("field", "Detections"),
    QT_TRANSLATE_NOOP("field", "Image"),
    QT_TRANSLATE_NOOP("field", "Images"),
    QT_TRANSLATE_NOOP("field", "IoU threshold"),
    QT_TRANSLATE_NOOP("field", "Look for"),
    QT_TRANSLATE_NOOP("field", "Max detections"),
    QT_TRANSLATE_NOOP("field", "Model ID"),
    QT_TRANSLATE_NOOP("field", "Model IoU threshold"),
    QT_TRANSLATE_NOOP("field", "Overlap"),
    QT_TRANSLATE_NOOP("field", "Overlap ratio height"),
    QT_TRANSLATE_NOOP("field", "Overlap ratio width"),
    QT_TRANSLATE_NOOP("field", "Overlap strategy"),
    QT_TRANSLATE_NOOP("field", "Predictions"),
    QT_TRANSLATE_NOOP("field", "Slice height"),
    QT_TRANSLATE_NOOP("field", "Slice size"),
    QT_TRANSLATE_NOOP("field", "Slice width"),
};

QString FieldSpec::label() const {
    QStringList parts = toQString(name).split('_');
    for (QString& part : parts)
        for (const char* abbreviation : {"ID", "IoU", "NMS", "FPS", "URL", "JSON"})
            if (part.compare(abbreviation, Qt::CaseInsensitive) == 0) part = abbreviation;
    QString words = parts.join(' ');
    if (!words.isEmpty()) words[0] = words[0].toUpper();
    return translated("field", words.toStdString());
}

FieldSpec specOfField(const BlockType& block, const FieldInfo& field) {
    const FieldOptions& options = field.options;
    FieldSpec spec{.name = field.name,
                   .help = translated("block", options.help),
                   .shape = shapeOf(block, field),
                   .min = options.min,
                   .max = options.max,
                   .choices = field.choices(),
                   .isOptional = field.traits().isOptional,
                   .isModelId = options.role == FieldRole::ModelId && options.modelPrefix.empty(),
                   .defaultValue = field.defaultValue};
    const double finest = spec.shape == FieldShape::Integer ? 1 : 1e-6;
    if (options.above) spec.min = *options.above + finest;
    if (options.below) spec.max = *options.below - finest;
    return spec;
}

std::vector<FieldSpec> specsOfParameters(const Value& definition) {
    std::vector<FieldSpec> specs;
    for (const Value& input : listMember(definition, "inputs")) {
        const std::string name = textMember(input, "name");
        if (name.empty() || !isParameter(input)) continue;
        const Value fallback = input.find("default_value") ? *input.find("default_value") : Value();
        FieldSpec spec = specOfFirstUse(definition, "$inputs." + name)
                             .value_or(FieldSpec{.shape = shapeOfUnused(input, fallback),
                                                 .isOptional = fallback.isNull()});
        spec.name = name;
        spec.defaultValue = fallback;
        specs.push_back(std::move(spec));
    }
    return specs;
}

}  // namespace framemill::ui

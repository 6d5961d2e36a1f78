#include "engine/workflow/fields.h"

#include <algorithm>

#include <fmt/ranges.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace framemill::inline workflow {
namespace {

void checkRange(const Value& value, const FieldOptions& options) {
    if (!options.min && !options.above && !options.max && !options.below) return;
    const double number = Codec<double>::decode(value);
    if (options.min && number < *options.min) value.throwExpected(fmt::format("at least {}", *options.min));
    if (options.above && number <= *options.above)
        value.throwExpected(fmt::format("more than {}", *options.above));
    if (options.max && number > *options.max) value.throwExpected(fmt::format("at most {}", *options.max));
    if (options.below && number >= *options.below)
        value.throwExpected(fmt::format("less than {}", *options.below));
}

int64_t positionAmong(const std::vector<std::string>& choices, const Value& value) {
    const auto found = std::ranges::find(choices, value.asString());
    if (found != choices.end()) return found - choices.begin();
    throw StepError(fmt::format("expected one of '{}', but got {}.{}", fmt::join(choices, "', '"),
                                value.describe(), didYouMean(value.asString(), choices)));
}

void* memberOf(void* owner, const FieldInfo& field) {
    return static_cast<char*>(owner) + field.offset;
}

}  // namespace

Kinds FieldInfo::kinds() const {
    const bool narrowsElements = traits().isData && traits().elementKinds != 0;
    return options.kinds != 0 && !narrowsElements ? options.kinds : traits().kinds;
}

Kinds FieldInfo::elementKinds() const {
    const bool narrowsElements = traits().isData && traits().elementKinds != 0;
    return options.kinds != 0 && narrowsElements ? options.kinds : traits().elementKinds;
}

std::vector<std::string> FieldInfo::choices() const {
    std::vector<std::string> texts = split(options.choices, '|');
    std::erase(texts, "*");
    return texts;
}

void FieldInfo::assign(const Value& value, void* owner) const {
    if (value.isNull() && options.takesNull) return type->decode(defaultValue, memberOf(owner, *this));
    Value checked = value;
    if (!value.isNull() || !traits().isOptional) {
        checkRange(value, options);
        const bool takesAny = options.choices.empty() || options.choices.ends_with("|*");
        const int64_t position = takesAny ? 0 : positionAmong(choices(), value);
        if (traits().isEnum) checked = position;
    }
    type->decode(checked, memberOf(owner, *this));
}

Value FieldInfo::take(void* owner) const {
    const Value value = type->take ? type->take(memberOf(owner, *this)) : Value();
    return traits().isEnum && !value.isNull() ? Value(choices().at(value.asInteger())) : value;
}

void Fields::add(const char* name, void* member, const FieldType& type, const FieldOptions& options) {
    FieldInfo field{name, options, &type, size_t(static_cast<char*>(member) - static_cast<char*>(m_owner))};
    if (!field.isRequired()) field.defaultValue = field.take(m_owner);
    m_declared.push_back(std::move(field));
}

}  // namespace framemill::inline workflow

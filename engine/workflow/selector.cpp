#include "engine/workflow/selector.h"

#include <algorithm>

#include <fmt/format.h>

#include "engine/base/errors.h"
#include "engine/base/text.h"

namespace framemill::inline workflow {

Selector Selector::parse(std::string_view text) {
    const std::vector<std::string> parts = split(text, '.');
    if (std::ranges::none_of(parts, &std::string::empty)) {
        if (parts.size() == 2 && parts[0] == "$inputs") return {true, parts[1]};
        if (parts.size() == 2 && parts[0] == "$steps") return {false, parts[1]};
        if (parts.size() == 3 && parts[0] == "$steps") return {false, parts[1], parts[2]};
    }
    throw StepError(fmt::format("'{}' is not a selector. Write $inputs.NAME or $steps.STEP.OUTPUT.", text));
}

std::string Selector::text() const {
    return (isInput ? "$inputs." : "$steps.") + name + (output.empty() ? "" : "." + output);
}

bool looksLikeSelector(const Value& value) {
    return value.is(Value::Type::String) && value.asString().starts_with('$');
}

}  // namespace framemill::inline workflow

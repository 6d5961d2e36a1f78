#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/workflow/value.h"

namespace framemill::inline workflow {

/// `$inputs.NAME`, `$steps.STEP.OUTPUT`, `$steps.STEP.*` or `$steps.STEP`.
struct Selector {
    bool isInput = false;
    /// Of the input or the step.
    std::string name;
    /// Empty for an input and for a whole step.
    std::string output;

    /// Throws StepError if `text` has none of the forms.
    static Selector parse(std::string_view text);

    std::string text() const;
};

/// Where a selector is allowed, any text that starts with `$` is taken for one.
bool looksLikeSelector(const Value& value);

}  // namespace framemill::inline workflow

#pragma once

#include <string>
#include <string_view>

#include "engine/workflow/value.h"

namespace framemill::query {

/// The longest text, in characters, that a format may make.
constexpr int64_t maxFormattedLength = 1'000'000;

/// Python's `format(value, specification)`, as in ".2f" or ">8,d". Throws StepError.
std::string formatValue(const Value& value, std::string_view specification);

}  // namespace framemill::query

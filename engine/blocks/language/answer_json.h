#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/workflow/value.h"

namespace framemill::blocks {

/// Null for what is no JSON.
Value parseOrNull(std::string_view text);

/// The list or object in a model's answer, however it is wrapped; null if there is none.
Value jsonInAnswer(std::string_view answer);

/// A finite number, also one in quotes. `value` may be null.
std::optional<double> numberIn(const Value* value);
/// The first of these members that is not null, as text.
std::optional<std::string> labelIn(const Value& entry, std::initializer_list<std::string_view> keys);

}  // namespace framemill::blocks

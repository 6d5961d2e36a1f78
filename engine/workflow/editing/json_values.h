#pragma once

// Reading and changing JSON of which nothing can be assumed, as a definition is while it is edited.

#include <string>
#include <string_view>

#include "engine/workflow/value.h"

namespace framemill::inline workflow {

/// The member, if it is text; otherwise empty.
std::string textMember(const Value& object, std::string_view key);
/// The member, if it is a list; otherwise empty.
Value::List listMember(const Value& object, std::string_view key);

/// A key that exists keeps its place, and a new one comes last. What is no object counts as an empty one.
Value withMember(const Value& object, std::string_view key, Value member);
Value withoutMember(const Value& object, std::string_view key);

/// For people: indented by two spaces, with short lists and objects on one line. No final line break.
std::string toReadableJson(const Value& value);

}  // namespace framemill::inline workflow

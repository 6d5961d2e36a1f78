#pragma once

// Other layouts for the compact JSON that JsonWriter gives. None of these checks its input.

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace framemill::inline base {

/// One value a line, indented by two spaces, with a final newline.
std::string indentJson(std::string_view json);

/// As Python's `json.dumps` writes by default: a space after commas and colons, and only ASCII.
std::string toPythonJson(std::string_view json);

/// The keys, still quoted, and the values of an object.
std::vector<std::pair<std::string_view, std::string_view>> jsonMembers(std::string_view object);

/// The bytes that a quoted string stands for.
std::string unquoteJson(std::string_view quoted);

}  // namespace framemill::inline base

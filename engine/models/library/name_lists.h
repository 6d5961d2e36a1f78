#pragma once

// Lists of class names as people and training programs write them.

#include <filesystem>
#include <string>
#include <string_view>

namespace framemill::models {

/// A name on each line, as a JSON list. If the lines start with the classes' numbers, those decide the
/// places. A blank line, and a missing class 0, become empty names.
std::string linesAsJson(std::string_view text);

/// A text file of that form, a data.yaml, or JSON, as a value for the setting `class_names`. Throws Refusal.
std::string readClassNames(const std::filesystem::path& file);

}  // namespace framemill::models

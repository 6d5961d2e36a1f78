#pragma once

#include <string>

namespace framemill::results {

/// Sorts inputs as people count: "clip", "clip2", "clip10".
std::string naturalKeyOf(const std::string& input);

}  // namespace framemill::results

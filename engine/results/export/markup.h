#pragma once

#include <string>
#include <string_view>

namespace framemill::results {

/// Any bytes as text of XML or HTML, also within an attribute's double quotes. A byte that XML cannot hold,
/// or that is not UTF-8, is spelled out, as in `\xb5`.
std::string asMarkup(std::string_view text);

}  // namespace framemill::results

#pragma once

#include <string_view>
#include <vector>

namespace framemill::media {

/// The bands of a TIFF to show, numbered from 1: one for grey, or red, green and blue. With none, the file
/// decides.
using Bands = std::vector<int>;

/// From "4,3,2", "5" or "". Throws Refusal.
Bands parseBands(std::string_view text);

}  // namespace framemill::media

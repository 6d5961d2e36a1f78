#pragma once

// Files in an output folder's hidden folder that only save time. Private to this folder.

#include <optional>
#include <string>
#include <string_view>

#include "engine/results/result_set.h"

namespace framemill::results::objects {

/// Nothing if it is missing or torn.
std::optional<std::string> readCacheFile(const ResultSet& results, std::string_view name);
/// False if it could not be written, as in a folder that is read-only.
bool writeCacheFile(const ResultSet& results, std::string_view name, std::string_view bytes);

}  // namespace framemill::results::objects

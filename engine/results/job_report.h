#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/base/json.h"

namespace framemill::results {

/// The folder's job.json. Nothing if it is missing or not JSON. Throws InputError if it cannot be read.
std::optional<JsonDocument> readJobReport(const std::filesystem::path& outputFolder);
/// What the job warned of. Throws as that does.
std::vector<std::string> readJobWarnings(const std::filesystem::path& outputFolder);

}  // namespace framemill::results

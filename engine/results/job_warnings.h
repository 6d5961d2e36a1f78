#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace framemill::results {

/// What the job warned of, as its job.json has it. Throws InputError if that file cannot be read.
std::vector<std::string> readJobWarnings(const std::filesystem::path& outputFolder);

}  // namespace framemill::results

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "engine/jobs/job_settings.h"
#include "engine/workflow/problems.h"

namespace framemill::plan {

/// What keeps a stopped job from going on.
struct Obstacles {
    bool isInputMissing = false;
    bool isOutputMissing = false;
    std::vector<std::string> missingModels;
    std::vector<Problem> problems;
};

Obstacles findObstacles(const jobs::JobSettings& settings, const std::filesystem::path& dataFolder);

}  // namespace framemill::plan

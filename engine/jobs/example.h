#pragma once

#include "engine/jobs/job_settings.h"

namespace framemill::models {
class Gpu;
}

namespace framemill::jobs {

/// The example that comes with Framemill, as a job without an output folder: five pictures and a sub-sampled
/// clip. Its files are in `../share/framemill/example`, seen from the running program's folder. Throws
/// Refusal if they are not.
JobSettings exampleJob();

/// Loads its models on `gpu`, or on the CPU if that is null, and gives what they have to tell the user.
std::string loadExampleModels(const std::filesystem::path& dataFolder, models::Gpu* gpu);

}  // namespace framemill::jobs

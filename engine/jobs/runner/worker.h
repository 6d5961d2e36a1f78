#pragma once

#include <filesystem>

#include "engine/jobs/job_settings.h"

namespace framemill::jobs {

/// The whole life of a worker process: opens the device, waits to be given a job, and does what is left of
/// it or of one shard. It commits its work itself; the job's state is its supervisor's business.
[[noreturn]] void runWorker(const std::filesystem::path& dataFolder, MachineType machineType,
                            const std::string& visibleGpu);

}  // namespace framemill::jobs

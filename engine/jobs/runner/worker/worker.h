#pragma once

#include <filesystem>

#include "engine/jobs/runner/worker/work_records.h"

namespace framemill::jobs {

/// Opens the records of the work that WorkerProcess::start() names.
using RecordsOpener = std::function<std::unique_ptr<WorkRecords>(const std::string& work)>;

/// The whole life of a worker process: opens the device, waits to be given a job, and does what is left of
/// it or of one shard. It commits its work itself; the job's state is its supervisor's business.
[[noreturn]] void runWorker(const std::filesystem::path& dataFolder, MachineType machineType,
                            const std::string& visibleGpu, const RecordsOpener& openRecords);

}  // namespace framemill::jobs

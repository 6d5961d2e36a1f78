#pragma once

#include "engine/jobs/runner/shards/manifest.h"
#include "engine/jobs/store/job_record.h"

namespace framemill::jobs {

/// What the shards of a round will run on.
struct Site {
    MachineType machineType = MachineType::Cpu;
    /// On this machine, the tasks that run side by side; 0 if they run on others.
    int localTasks = 0;
    int shardLimit = mostShards;
};

/// Opens a round: cuts the job's unfinished inputs, of which there must be some, into consecutive runs of
/// like amounts of work. Needs the job's claim. Throws Refusal and StorageError.
Manifest splitJob(const JobRecord& job, const Site& site);

}  // namespace framemill::jobs

#pragma once

// Jobs on several machines: see docs/reference/cluster.md. With Backend::Slurm, or several GPUs, the
// functions of jobs.h do everything. With Backend::External, runJob() only writes a manifest, and these do
// the rest.

#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "engine/jobs/jobs.h"

namespace framemill::jobs {

/// Whether Slurm's commands are installed. It asks no controller, so it returns at once.
bool isSlurmAtHand();

struct ManifestSummary {
    std::filesystem::path file;
    int shards = 0;
    /// What tasks on other machines need as $FRAMEMILL_SECRETS; empty if they need none.
    std::filesystem::path secretsFile;
};

/// Of the shards that are open in a job's output folder, if any are.
std::optional<ManifestSummary> findManifest(const std::filesystem::path& output);

/// Does what is left of one shard, on any machine that sees its files, and never opens a store. It is safe
/// to repeat, at the same time or after the merge. Throws Refusal, Stopped, or Error if the work fails.
void runShard(const std::filesystem::path& manifest, int index, const std::function<bool()>& isInterrupted);

struct MergeSummary {
    JobSummary job;
    std::vector<int> unfinishedShards;
};

/// Takes what the shards have done into their job, and exports it. The job is then done, or paused if shards
/// are unfinished. It is safe to repeat. Needs the data folder that the job was split in. Throws Refusal.
MergeSummary mergeShards(JobStore& store, const std::filesystem::path& manifest, const RunObserver& observer);

}  // namespace framemill::jobs

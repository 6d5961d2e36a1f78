#include "engine/jobs/shards.h"

#include "engine/jobs/runner/shards/merger.h"
#include "engine/jobs/runner/shards/scheduler.h"
#include "engine/jobs/runner/shards/shard_task.h"
#include "engine/jobs/runner/supervisor.h"
#include "engine/results/output_folder.h"

namespace fs = std::filesystem;
using namespace std::chrono_literals;

namespace framemill::jobs {
namespace {

bool isFinished(const Manifest& manifest) {
    return pathExists(manifest.finishedFile());
}

}  // namespace

bool isSlurmAtHand() {
    return areSlurmCommandsInPath();
}

std::optional<ManifestSummary> findManifest(const fs::path& output) {
    const std::optional<Manifest> manifest = openManifestIn(output);
    if (!manifest) return std::nullopt;
    return ManifestSummary{manifest->file(), manifest->shards,
                           manifest->hasSecrets ? manifest->secretsFile() : fs::path()};
}

void runShard(const fs::path& manifestFile, int index, const std::function<bool()>& isInterrupted) {
    const Manifest manifest = readManifestEvenIfFinished(manifestFile);
    if (index < 0 || index >= manifest.shards)
        throw Refusal("There is no shard " + std::to_string(index) + ". Pass an --index from 0 to " +
                      std::to_string(manifest.shards - 1) + ".");
    if (isFinished(manifest)) return;
    ShardTask task(manifest, index);
    std::optional<WorkerProcess::Ending> ending;
    while (!(ending = task.poll(100ms)))
        if (isInterrupted()) task.askToStop();
    // A twin may have done the work, and a merge have taken the files from under this task.
    if (isFinished(manifest)) return;
    if (ending->cause == Cause::Stopped) throw Stopped();
    if (ending->cause == Cause::Refused) throw Refusal(ending->message);
    if (!ending->cause.empty()) throw Error(Cause::ShardFailed, ending->message);
}

MergeSummary mergeShards(JobStore& store, const fs::path& manifestFile, const RunObserver& observer) {
    const Manifest manifest = readManifestEvenIfFinished(manifestFile);
    const JobRecord job(store, manifest.settings.id);
    if (job.token() != manifest.jobToken || !isInside(manifest.folder, job.summary().output))
        throw Refusal(manifest.file().string() + " does not belong to the job '" + job.id() + "' in " +
                      store.dataFolder().string() + ". Merge where the job was split, with its --data-dir.");
    // In any other state the export may have been cut off, and is made again.
    if (JobSummary summary = job.summary(); isFinished(manifest) && summary.state == JobState::Done)
        return {std::move(summary)};
    Claim claim = claimExisting(job);
    claim.job.beginProcessing();
    JobSummary summary = superviseMerge(claim, manifest, observer);
    return {std::move(summary), unfinishedShards(job, manifest)};
}

}  // namespace framemill::jobs

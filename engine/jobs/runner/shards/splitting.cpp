#include "engine/jobs/runner/shards/splitting.h"

#include <algorithm>

#include "engine/base/random.h"
#include "engine/jobs/prepared_job.h"
#include "engine/jobs/runner/shards/chosen_models.h"
#include "engine/jobs/runner/shards/records.h"
#include "engine/jobs/store/ledger.h"

namespace fs = std::filesystem;

namespace framemill::jobs {
namespace {

/// Enough for a task's start not to matter, even with a small model.
constexpr int imagesPerGpuShard = 50'000;
constexpr int imagesPerCpuShard = 2'000;
/// Opening every video to count its frames would take too long.
constexpr int64_t bytesPerFrame = 20'000;
constexpr size_t inputsPerRecord = 1024;

/// In images.
int64_t workOf(const PendingInput& input, int64_t size) {
    return input.kind == media::MediaKind::Video ? 1 + size / bytesPerFrame : 1;
}

int64_t divideUp(int64_t dividend, int64_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

int64_t shardsFor(int64_t work, const JobSettings& settings, const Site& site) {
    const int usualSize = site.machineType == MachineType::Gpu ? imagesPerGpuShard : imagesPerCpuShard;
    int64_t shards = divideUp(work, settings.shardSize > 0 ? settings.shardSize : usualSize);
    // Every GPU of this machine gets as many, unless that would leave each with less than a chunk.
    if (site.localTasks > 0)
        shards = std::max(shards, std::min(divideUp(shards, site.localTasks) * site.localTasks,
                                           divideUp(work, settings.chunkSize)));
    return std::min<int64_t>(shards, site.shardLimit);
}

/// Gives the number of shards, which is less than `wanted` where one video is the work of several.
int writeInputs(const Ledger& ledger, const Manifest& manifest, int64_t work, int64_t wanted) {
    int shards = 0;
    int64_t workBefore = 0, lastPlace = -1;
    std::optional<ReplacingFile> file;
    std::vector<PendingInput> page;
    const auto flush = [&] {
        if (!page.empty()) file->write(encodeRecord(std::exchange(page, {})));
    };
    const auto finishShard = [&] {
        flush();
        if (file) file->commit();
    };
    ledger.forEachPending([&](const PendingInput& input, int64_t size) {
        const int64_t own = workOf(input, size);
        const int64_t place = (2 * workBefore + own) * wanted / (2 * work);
        workBefore += own;
        if (place != std::exchange(lastPlace, place)) {
            finishShard();
            createFolders(manifest.shardFolder(shards));
            file.emplace(manifest.inputsOf(shards++));
        }
        page.push_back(input);
        if (page.size() == inputsPerRecord) flush();
    });
    finishShard();
    return shards;
}

/// The model library is in the data folder, which other machines need not see.
void shareModels(PreparedJob& job, Manifest& manifest) {
    int number = 0;
    for (const std::string& id : job.modelIds()) {
        const fs::path folder = manifest.folder / "models" / std::to_string(number++);
        const std::vector<fs::path> files = job.models().sourceFiles(id);
        for (const fs::path& file : files) {
            const fs::path name = file.lexically_normal().lexically_relative(files.front().parent_path());
            const fs::path target = folder / (name.empty() || *name.begin() == ".." ? file.filename() : name);
            if (!pathExists(target)) linkOrCopy(file, target);
        }
        manifest.settings.modelFiles[id] = folder / files.front().filename();
    }
}

}  // namespace

Manifest splitJob(const JobRecord& job, const Site& site) {
    const Ledger ledger(job);
    const JobSettings settings = job.settings();
    PreparedJob prepared(settings, job.store().dataFolder());
    replayUnusableCheckpoints(job, prepared.workflow());

    Manifest manifest{.folder = roundsIn(settings.output) / randomName(12),
                      .jobToken = job.token(),
                      .identity = job.identity().hash,
                      .inputRoot = ledger.inputRoot(),
                      .dataFolder = job.store().dataFolder(),
                      .settings = settings,
                      .hasSecrets = prepared.mayHoldSecrets()};
    int64_t work = 0;
    ledger.forEachPending([&](const PendingInput& input, int64_t size) { work += workOf(input, size); });
    manifest.shards = writeInputs(ledger, manifest, work, shardsFor(work, settings, site));
    manifest.tasksOnMachine = std::clamp(site.localTasks, 1, manifest.shards);
    manifest.settings.machineType = site.machineType;
    manifest.settings.maxMemory /= manifest.tasksOnMachine;
    manifest.settings.workersPerMachine = int(divideUp(settings.workersPerMachine, manifest.tasksOnMachine));
    // They may hold a webhook's address and secret, which no task needs.
    manifest.settings.labels.clear();
    if (site.localTasks == 0) shareModels(prepared, manifest);
    for (const auto& [id, hashes] : ledger.chosenModels()) chooseModelFor(manifest, id, hashes);
    writeManifest(manifest);
    return manifest;
}

}  // namespace framemill::jobs

#include <algorithm>

#include "engine/base/os/file.h"
#include "engine/jobs/store/ledger.h"
#include "engine/plan/estimate.h"

namespace framemill::plan {
namespace {

constexpr size_t mostJobs = 8, mostAttempts = 24, probedInputs = 16;

/// The store keeps no picture sizes, so a few of the inputs, spread over the job, are looked at again.
InputSurvey surveySome(const jobs::Ledger& ledger, InputProbe probe) {
    const std::vector<jobs::Chunk> chunks = ledger.chunks();
    jobs::JobInputs inputs{{.root = ledger.inputRoot()}};
    const size_t count = std::min(probedInputs, chunks.size());
    for (size_t i = 0; i < count; ++i) {
        const jobs::Chunk& chunk = chunks[i * chunks.size() / count];
        inputs.listing.files.push_back({chunk.firstPath, chunk.kind});
    }
    return surveyInputs(inputs, FrameCounts::FromHeaders, {}, probe);
}

/// The typical time of so many items like those surveyed; nothing if none of that kind was.
std::optional<double> typicalSeconds(Estimate& estimate, media::MediaKind kind, int64_t items) {
    if (items <= 0) return 0;
    double seconds = 0, surveyed = 0;
    for (const SizeGroup& group : estimate.forecast().groups) {
        if (group.kind != kind) continue;
        seconds += double(group.items) * estimate.typicalCost(group).seconds;
        surveyed += double(group.items);
    }
    if (surveyed == 0) return std::nullopt;
    return seconds * double(items) / surveyed;
}

std::optional<PastJob> recall(jobs::JobStore& store, const jobs::JobSummary& job, const Machine& machine,
                              InputProbe probe) try {
    const jobs::JobRecord record(store, job.id);
    jobs::JobSettings settings = record.settings();
    settings.machineType = job.machineType == "gpu" ? jobs::MachineType::Gpu : jobs::MachineType::Cpu;
    const Planner planner{store.dataFolder(), machine, surveySome(jobs::Ledger(record), probe)};
    Estimate estimate(planner, settings);
    if (!estimate.forecast().requests.empty()) return std::nullopt;  // Its time was the server's.

    const int64_t imageRows = job.images - job.failedImages;
    const std::optional<double> images = typicalSeconds(estimate, media::MediaKind::Image, imageRows);
    const std::optional<double> frames =
        typicalSeconds(estimate, media::MediaKind::Video, job.rows - imageRows);
    // A short job tells of its start-up only.
    const double startup = estimate.typicalStartupSeconds();
    if (!images || !frames || job.machineSeconds < 3 * startup || estimate.forecast().device != job.device)
        return std::nullopt;
    return PastJob{estimate.forecast().usesGpu, estimate.job().modelIds(),
                   (job.machineSeconds - startup) / (*images + *frames)};
} catch (const Error&) {
    return std::nullopt;  // Its models or its GPU are gone.
}

}  // namespace

std::vector<PastJob> recallPastJobs(const std::filesystem::path& dataFolder, const Machine& machine,
                                    InputProbe probe) try {
    std::vector<PastJob> jobs;
    if (!pathExists(dataFolder / "framemill.db")) return jobs;
    jobs::JobStore store(dataFolder);
    size_t attempts = 0;
    for (const jobs::JobSummary& job : store.list()) {
        if (job.state != jobs::JobState::Done || job.rows == 0) continue;
        if (std::optional<PastJob> past = recall(store, job, machine, probe))
            jobs.push_back(std::move(*past));
        if (jobs.size() == mostJobs || ++attempts == mostAttempts) break;
    }
    return jobs;
} catch (const Error&) {
    return {};  // A forecast does without.
}

}  // namespace framemill::plan

#include "ui/jobs/job_details.h"

#include <map>

#include "engine/jobs/prepared_job.h"
#include "engine/jobs/results/output_folder.h"
#include "engine/jobs/system/disk_watch.h"
#include "engine/library/missing_models.h"

namespace framemill {
namespace {

constexpr int mostFailuresOfACause = 200;

Obstacles findObstacles(const JobSettings& settings, const std::filesystem::path& dataFolder) {
    Obstacles obstacles{.isInputMissing = isGone(settings.input),
                        .isOutputMissing = !OutputFolder(settings.output).owner()};
    try {
        for (const MissingModel& model : missingModels(settings, dataFolder))
            obstacles.missingModels.push_back(model.id);
        if (obstacles.missingModels.empty()) PreparedJob(settings, dataFolder).identity();
    } catch (const DefinitionError& error) {
        obstacles.problems = error.problems();
    } catch (const Error& error) {
        obstacles.problems = {{.message = error.what()}};
    }
    return obstacles;
}

}  // namespace

JobDetails readJobDetails(const std::filesystem::path& dataFolder, const std::string& id,
                          int64_t afterLogId) {
    JobStore store(dataFolder);
    const JobRecord job(store, id);
    const Ledger ledger(job);
    JobDetails details{.summary = job.summary(), .settings = job.settings(), .batchId = inputBatchOf(job)};
    details.stages = stagesOf(job, details.summary);
    details.chunks = ledger.chunks();
    details.findings = ledger.findings();
    details.throughput = job.throughput();
    details.stepSeconds = job.stepSeconds();
    details.failureGroups = groupFailures(job);
    details.newLogs = job.logs(afterLogId);
    std::map<std::string, int> listed;
    ledger.forEachFailure([&](const Failure& failure) {
        if (++listed[failure.cause] <= mostFailuresOfACause) details.failures.emplace_back(failure, "");
    });
    const std::filesystem::path root = ledger.inputRoot();
    for (auto& [failure, file] : details.failures) file = root / ledger.sourceOf(failure.path);
    if (!isActive(details.summary.state) && details.summary.state != JobState::Done)
        details.obstacles = findObstacles(details.settings, dataFolder);
    return details;
}

}  // namespace framemill

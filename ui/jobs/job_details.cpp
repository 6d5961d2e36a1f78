#include "ui/jobs/job_details.h"

#include <map>

#include "engine/base/os/disk_watch.h"
#include "engine/jobs/prepared_job.h"
#include "engine/plan/missing_models.h"
#include "engine/results/output_folder.h"

namespace framemill::ui {
namespace {

constexpr int mostFailuresOfACause = 200;

Obstacles findObstacles(const jobs::JobSettings& settings, const std::filesystem::path& dataFolder) {
    Obstacles obstacles{.isInputMissing = isGone(settings.input),
                        .isOutputMissing = !results::OutputFolder(settings.output).owner()};
    try {
        for (const plan::MissingModel& model : plan::missingModels(settings, dataFolder))
            obstacles.missingModels.push_back(model.id);
        if (obstacles.missingModels.empty()) jobs::PreparedJob(settings, dataFolder).identity();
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
    jobs::JobStore store(dataFolder);
    const jobs::JobRecord job(store, id);
    const jobs::Ledger ledger(job);
    JobDetails details{
        .summary = job.summary(), .settings = job.settings(), .batchId = jobs::inputBatchOf(job)};
    details.stages = jobs::stagesOf(job, details.summary);
    details.chunks = ledger.chunks();
    details.findings = ledger.findings();
    details.throughput = job.throughput();
    details.stepSeconds = job.stepSeconds();
    details.failureGroups = jobs::groupFailures(job);
    details.newLogs = job.logs(afterLogId);
    std::map<std::string, int> listed;
    ledger.forEachFailure([&](const jobs::Failure& failure) {
        if (++listed[failure.cause] <= mostFailuresOfACause) details.failures.emplace_back(failure, "");
    });
    const std::filesystem::path root = ledger.inputRoot();
    for (auto& [failure, file] : details.failures) file = root / ledger.sourceOf(failure.path);
    if (!jobs::isActive(details.summary.state) && details.summary.state != jobs::JobState::Done)
        details.obstacles = findObstacles(details.settings, dataFolder);
    return details;
}

}  // namespace framemill::ui

#include "engine/plan/obstacles.h"

#include "engine/base/os/disk_watch.h"
#include "engine/jobs/class_check.h"
#include "engine/jobs/prepared_job.h"
#include "engine/plan/missing_models.h"
#include "engine/results/output_folder.h"

namespace framemill::plan {

Obstacles findObstacles(const jobs::JobSettings& settings, const std::filesystem::path& dataFolder) {
    Obstacles obstacles{.isInputMissing = isGone(settings.input),
                        .isOutputMissing = !results::OutputFolder(settings.output).owner()};
    try {
        for (const MissingModel& model : missingModels(settings, dataFolder))
            obstacles.missingModels.push_back(model.id);
        if (!obstacles.missingModels.empty()) return obstacles;
        jobs::PreparedJob job(settings, dataFolder);
        job.identity();
        jobs::checkClasses(job);
    } catch (const DefinitionError& error) {
        obstacles.problems = error.problems();
    } catch (const Error& error) {
        obstacles.problems = {{.message = error.what()}};
    }
    return obstacles;
}

}  // namespace framemill::plan

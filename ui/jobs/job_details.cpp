#include "ui/jobs/job_details.h"

namespace framemill::ui {

JobDetails readJobDetails(const std::filesystem::path& dataFolder, const std::string& id,
                          int64_t afterLogId) {
    jobs::JobStore store(dataFolder);
    JobDetails details{jobs::readJobDetails(store, id, afterLogId)};
    if (!jobs::isActive(details.summary.state) && details.summary.state != jobs::JobState::Done)
        details.obstacles = plan::findObstacles(details.settings, dataFolder);
    return details;
}

}  // namespace framemill::ui

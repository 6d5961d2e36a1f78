#pragma once

#include "ui/jobs/job_details.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {

class JobCommands;
class Shell;

/// Why a job has stopped, with the one button that most likely gets it going.
class StopNotice : public Notice {
    Q_OBJECT
public:
    StopNotice(Shell& shell, JobCommands& commands);
    void showDetails(const JobDetails& details);

private:
    /// False if there is none.
    bool explainObstacle(const JobDetails& details);
    std::vector<Remedy> remediesFor(const jobs::JobSummary& job);
    std::optional<std::filesystem::path> chooseResults();
    void locateData(bool isFile, bool hasResults);
    void locateModels(const std::vector<std::string>& ids);

    Shell& m_shell;
    JobCommands& m_commands;
};

}  // namespace framemill::ui

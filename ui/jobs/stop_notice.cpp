#include "ui/jobs/stop_notice.h"

#include "ui/base/text.h"
#include "ui/jobs/job_commands.h"
#include "ui/jobs/job_words.h"
#include "ui/shell/shell.h"

namespace framemill::ui {

StopNotice::StopNotice(Shell& shell, JobCommands& commands) : m_shell(shell), m_commands(commands) {
    setObjectName("stopNotice");
}

void StopNotice::showDetails(const JobDetails& details) {
    const jobs::JobSummary& job = details.summary;
    if (jobs::isActive(job.state) || job.state == jobs::JobState::Done) return hide();
    if (explainObstacle(details)) return;
    const Explanation explanation = JobWords::explainStop(job);
    if (job.state == jobs::JobState::Failed)
        return say(Tone::Danger, explanation.heading, explanation.remedy + '\n' + toQString(job.message),
                   remediesFor(job));
    say(needsAttention(job) ? Tone::Warning : Tone::Info, explanation.heading, explanation.remedy,
        remediesFor(job));
}

bool StopNotice::explainObstacle(const JobDetails& details) {
    const plan::Obstacles& obstacles = details.obstacles;
    const QString plugIn = tr("Nothing is at %1. Plug its disk in, or show where it is now.");
    const auto locate = [](std::function<void()> apply) {
        return std::vector<Remedy>{{"locate", tr("Locate…"), std::move(apply)}};
    };
    if (obstacles.isInputMissing && details.batchId.empty()) {
        say(Tone::Warning, tr("The job's data is missing"), plugIn.arg(displayPath(details.settings.input)),
            locate([this, isFile = media::mediaKindOf(details.settings.input.filename().native()).has_value(),
                    hasOutput = !obstacles.isOutputMissing] { locateData(isFile, hasOutput); }));
    } else if (obstacles.isOutputMissing) {
        say(Tone::Warning, tr("The job's results are missing"),
            plugIn.arg(displayPath(details.settings.output)), locate([this] {
                if (const auto output = chooseResults())
                    m_commands.goOn({&jobs::JobSettings::output, *output});
            }));
    } else if (!obstacles.missingModels.empty()) {
        say(Tone::Warning, tr("The model “%1” is missing").arg(toQString(obstacles.missingModels.front())),
            tr("Show where its file is now. It must be the model that the job began with."),
            locate([this, ids = obstacles.missingModels] { locateModels(ids); }));
    } else if (!obstacles.problems.empty()) {
        const Problem& problem = obstacles.problems.front();
        const auto showStep = [this, title = titleOf(details.summary),
                               definition = details.settings.definition, step = problem.name] {
            emit m_shell.workflowRequested(title, definition, step);
        };
        say(Tone::Danger, tr("The Workflow is refused"), toQString(problem.text()),
            {{"showStep", tr("Show step"), showStep}});
    } else {
        return false;
    }
    return true;
}

std::vector<Remedy> StopNotice::remediesFor(const jobs::JobSummary& job) {
    const auto goOnWith = [this](const QString& text, const jobs::JobOverrides& overrides) {
        return std::vector<Remedy>{{"remedy", text, [this, overrides] { m_commands.goOn(overrides); }}};
    };
    if (job.state == jobs::JobState::TimedOut) {
        const double seconds = proposedTimeoutSeconds(job);
        return goOnWith(seconds > 0 ? tr("Restart with a timeout of %1").arg(durationText(seconds))
                                    : tr("Restart without a timeout"),
                        {&jobs::JobSettings::maxRuntimeSeconds, seconds});
    }
    if (job.cause == Cause::OutOfMemory)
        return goOnWith(tr("Restart with 1 worker"), {&jobs::JobSettings::workersPerMachine, 1});
    if (job.cause == Cause::TooManyFailures)
        return goOnWith(tr("Pass over failed images"), {&jobs::JobSettings::maxImageFailureRate, 1});
    if ((job.cause == Cause::Crashed || job.cause == Cause::GpuFault) && job.machineType == "gpu")
        return goOnWith(tr("Restart on the CPU"), {&jobs::JobSettings::machineType, jobs::MachineType::Cpu});
    if (job.cause != Cause::DiskFull && job.cause != Cause::StorageFailed) return {};
    return {{"remedy", tr("Choose another folder…"), [this] {
                 if (const auto folder =
                         m_shell.dialogs().chooseFolder(tr("Choose an empty folder on another disk")))
                     m_commands.goOnIn(*folder);
             }}};
}

std::optional<std::filesystem::path> StopNotice::chooseResults() {
    return m_shell.dialogs().chooseFolder(tr("Where are the job's results now?"));
}

/// Data and results are often on one disk, and the job goes on only once it has both.
void StopNotice::locateData(bool isFile, bool hasResults) {
    const QString title = tr("Where is the job's data now?");
    const auto input =
        isFile ? m_shell.dialogs().chooseFile(title, {}) : m_shell.dialogs().chooseFolder(title);
    if (!input) return;
    jobs::JobOverrides overrides(&jobs::JobSettings::input, *input);
    if (!hasResults) {
        const auto output = chooseResults();
        if (!output) return;
        overrides.change(jobs::optionFor(&jobs::JobSettings::output)).output = *output;
    }
    m_commands.goOn(overrides);
}

void StopNotice::locateModels(const std::vector<std::string>& ids) {
    std::map<std::string, std::filesystem::path> files;
    for (const std::string& id : ids) {
        const auto file = m_shell.dialogs().chooseFile(tr("Where is the model “%1” now?").arg(toQString(id)),
                                                       tr("ONNX models (*.onnx)"));
        if (!file) return;
        files[id] = *file;
    }
    m_commands.goOn({&jobs::JobSettings::modelFiles, files});
}

}  // namespace framemill::ui

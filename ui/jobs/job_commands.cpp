#include "ui/jobs/job_commands.h"

#include <cmath>

#include "engine/jobs/job_editing.h"
#include "engine/jobs/staging.h"
#include "ui/base/text.h"
#include "ui/jobs/job_words.h"
#include "ui/shell/shell.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {

JobCommands::JobCommands(QWidget* owner, Shell& shell, Notice* notice)
    : QObject(owner),
      pause(makeAction(owner, {"pause", tr("Pause"), "pause"},
                       [this] { run(tr("The job could not be paused"), jobs::pauseJob); })),
      resume(makeAction(owner, {"resume", tr("Resume"), "play"}, [this] { goOn(); })),
      abort(makeAction(owner, {"abort", tr("Abort"), "stop"},
                       [this] { run(tr("The job could not be aborted"), jobs::abortJob); })),
      restart(makeAction(owner, {"restart", tr("Restart"), "restart"}, [this] { emit restartWanted(); })),
      viewResults(makeAction(owner, {"viewResults", tr("View results"), "results"},
                             [this] { emit m_shell.jobRequested(m_job->id, JobTab::Summary); })),
      showOutput(makeAction(owner, {"showOutput", tr("Open output folder"), "folder"},
                            [this] { m_shell.dialogs().reveal(m_job->output); })),
      rename(makeAction(owner, {"renameJob", tr("Rename…"), "edit", Qt::Key_F2}, [this] { askForName(); })),
      edit(makeAction(owner, {"editJob", tr("Edit…"), "settings"}, [this] { openInForm(true); })),
      duplicate(
          makeAction(owner, {"duplicate", tr("New job like this"), "copy"}, [this] { openInForm(false); })),
      remove(makeAction(owner, {"removeJob", tr("Delete…"), "delete", QKeySequence::Delete},
                        [this] { removeIfConfirmed(); })),
      m_shell(shell),
      m_notice(notice) {
    setJob(nullptr);
}

void JobCommands::setJob(const jobs::JobSummary* job) {
    m_job = job ? std::optional(*job) : std::nullopt;
    for (QAction* action : {viewResults, showOutput, rename, duplicate}) action->setVisible(job != nullptr);
    edit->setVisible(job && jobs::isWaitingToBegin(*job));
    pause->setVisible(job && jobs::isActive(job->state));
    resume->setVisible(job && canResume(job->state));
    abort->setVisible(job && (jobs::isActive(job->state) || canResume(job->state)));
    restart->setVisible(job && needsRestart(job->state));
    remove->setVisible(job && !jobs::isActive(job->state));
    if (!job) return;
    disableBecause(pause,
                   job->state == jobs::JobState::Pausing ? tr("The job is saving its results.") : QString());
    disableBecause(viewResults, job->rows == 0 ? tr("There are no results yet.") : QString());
}

QAction* JobCommands::mainActionFor(const jobs::JobSummary& job) const {
    if (jobs::isActive(job.state)) return pause;
    if (canResume(job.state)) return resume;
    return needsRestart(job.state) ? restart : viewResults;
}

void JobCommands::goOn(const jobs::JobOverrides& overrides) {
    run(tr("The job could not go on"), [overrides](jobs::JobStore& store, const std::string& id) {
        jobs::continueJob(store, id, overrides);
    });
}

void JobCommands::goOnIn(const std::filesystem::path& folder) {
    run(tr("The job could not go on in that folder"), [folder](jobs::JobStore& store, const std::string& id) {
        jobs::copyResults(store, id, folder);
        jobs::continueJob(store, id, {&jobs::JobSettings::output, folder});
    });
}

void JobCommands::retryFailures() {
    run(tr("The failed files could not be retried"),
        [](jobs::JobStore& store, const std::string& id) { jobs::restartJob(store, id); });
}

void JobCommands::startAfresh(const jobs::JobOverrides& overrides) {
    if (m_job && m_job->rows > 0 &&
        !m_shell.dialogs().ask(tr("Discard the results of “%1” and start again?").arg(titleOf(*m_job)),
                               tr("Every file is processed anew."), {tr("Start again")}))
        return;
    run(tr("The job could not be restarted"), [overrides](jobs::JobStore& store, const std::string& id) {
        jobs::restartJobAfresh(store, id, overrides);
    });
}

void JobCommands::run(const QString& failureHeading, const Command& command) {
    if (!m_job) return;
    m_notice->hide();
    runInBackground(
        this,
        [folder = m_shell.dataFolder(), id = m_job->id, command] {
            jobs::JobStore store(folder);
            command(store, id);
        },
        [this] { emit finished(); },
        [this, failureHeading](const Trouble& trouble) {
            m_notice->say(Tone::Danger, failureHeading, trouble.message);
            emit finished();
        });
}

void JobCommands::askForName() {
    const std::string renamed = m_job->id;
    const std::optional<QString> name = m_shell.dialogs().askForText(tr("The job's name"), titleOf(*m_job));
    if (!name) return;
    // The list goes on changing while the question is open.
    run(tr("The job could not be renamed"),
        [renamed, text = name->trimmed().toStdString()](jobs::JobStore& store, const std::string&) {
            jobs::renameJob(store, renamed, text);
        });
}

void JobCommands::openInForm(bool replacesJob) {
    const auto read = [folder = m_shell.dataFolder(), id = m_job->id, replacesJob] {
        const jobs::JobSettings settings = jobs::JobStore(folder).settingsOf(id);
        return NewJobRequest{
            .batchId = jobs::inputBatchOf(settings), .settings = settings, .replacesJob = replacesJob};
    };
    runInBackground(
        this, read, [this](const NewJobRequest& request) { emit m_shell.newJobRequested(request); },
        m_notice->troubleHandler(tr("The job's settings could not be read")));
}

void JobCommands::removeIfConfirmed() {
    const jobs::JobSummary job = *m_job;
    const QString detail =
        job.output == jobs::defaultOutput(m_shell.dataFolder(), job.id)
            ? tr("Its results are in Framemill's data folder, and are deleted with it. Your images and "
                 "videos stay.")
            : tr("It cannot be resumed afterwards. Its results stay in %1.").arg(displayPath(job.output));
    const bool isConfirmed = m_shell.dialogs()
                                 .ask(tr("Delete the job “%1”?").arg(titleOf(job)), detail, {tr("Delete")})
                                 .has_value();
    // The list goes on changing while the question is open.
    if (isConfirmed && m_job && m_job->id == job.id)
        run(tr("The job could not be deleted"), jobs::deleteJobWithBatches);
}

double proposedTimeoutSeconds(const jobs::JobSummary& job) {
    constexpr double hundredthOfAnHour = 36;
    const std::optional<double> needed = jobs::timeoutToFinish(job);
    if (!needed) return 0;
    const double step = *needed > 3600 ? 50 * hundredthOfAnHour : 5 * hundredthOfAnHour;
    return std::max(1.0, std::ceil(*needed / step)) * step;
}

}  // namespace framemill::ui

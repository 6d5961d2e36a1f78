#include "ui/jobs/job_commands.h"

#include <cmath>

#include "engine/jobs/results/relocation.h"
#include "engine/jobs/runner/claim.h"
#include "engine/jobs/time_left.h"
#include "engine/staging/batch_jobs.h"
#include "engine/staging/batches.h"
#include "ui/base/text.h"
#include "ui/jobs/job_words.h"
#include "ui/shell/shell.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/notice.h"

namespace framemill {
namespace {

void resumeOrRestart(JobStore& store, const std::string& id, const JobOverrides& overrides) {
    const JobState state = store.get(id).state;
    if (state == JobState::Done || needsRestart(state)) return restartJob(store, id, overrides);
    resumeJob(store, id, overrides);
}

}  // namespace

JobCommands::JobCommands(QWidget* owner, Shell& shell, Notice* notice)
    : QObject(owner),
      pause(makeAction(owner, {"pause", tr("Pause"), "pause"},
                       [this] { run(tr("The job could not be paused"), pauseJob); })),
      resume(makeAction(owner, {"resume", tr("Resume"), "play"}, [this] { goOn(); })),
      abort(makeAction(owner, {"abort", tr("Abort"), "stop"},
                       [this] { run(tr("The job could not be aborted"), abortJob); })),
      restart(makeAction(owner, {"restart", tr("Restart"), "restart"}, [this] { emit restartWanted(); })),
      viewResults(makeAction(owner, {"viewResults", tr("View results"), "results"},
                             [this] { emit m_shell.resultsRequested(m_job->id); })),
      showOutput(makeAction(owner, {"showOutput", tr("Open output folder"), "folder"},
                            [this] { m_shell.dialogs().reveal(m_job->output); })),
      duplicate(
          makeAction(owner, {"duplicate", tr("New job like this"), "copy"}, [this] { copyToNewJob(); })),
      remove(makeAction(owner, {"removeJob", tr("Delete…"), "delete", QKeySequence::Delete},
                        [this] { removeIfConfirmed(); })),
      m_shell(shell),
      m_notice(notice) {
    setJob(nullptr);
}

void JobCommands::setJob(const JobSummary* job) {
    m_job = job ? std::optional(*job) : std::nullopt;
    for (QAction* action : {viewResults, showOutput, duplicate}) action->setVisible(job != nullptr);
    pause->setVisible(job && isActive(job->state));
    resume->setVisible(job && canResume(job->state));
    abort->setVisible(job && (isActive(job->state) || canResume(job->state)));
    restart->setVisible(job && needsRestart(job->state));
    remove->setVisible(job && !isActive(job->state));
    if (!job) return;
    disableBecause(pause, job->state == JobState::Pausing ? tr("The job is saving its results.") : QString());
    disableBecause(viewResults, job->rows == 0 ? tr("There are no results yet.") : QString());
}

QAction* JobCommands::mainActionFor(const JobSummary& job) const {
    if (isActive(job.state)) return pause;
    if (canResume(job.state)) return resume;
    return needsRestart(job.state) ? restart : viewResults;
}

void JobCommands::goOn(const JobOverrides& overrides) {
    run(tr("The job could not go on"),
        [overrides](JobStore& store, const std::string& id) { resumeOrRestart(store, id, overrides); });
}

void JobCommands::goOnIn(const std::filesystem::path& folder) {
    run(tr("The job could not go on in that folder"), [folder](JobStore& store, const std::string& id) {
        copyResults(store, id, folder);
        resumeOrRestart(store, id, {.output = folder});
    });
}

void JobCommands::retryFailures() {
    run(tr("The failed files could not be retried"),
        [](JobStore& store, const std::string& id) { restartJob(store, id); });
}

void JobCommands::startAfresh(const JobOverrides& overrides) {
    if (m_job && m_job->rows > 0 &&
        !m_shell.dialogs().ask(tr("Discard the results of “%1” and start again?").arg(titleOf(*m_job)),
                               tr("Every file is processed anew."), {tr("Start again")}))
        return;
    run(tr("The job could not be restarted"),
        [overrides](JobStore& store, const std::string& id) { restartJobAfresh(store, id, overrides); });
}

void JobCommands::run(const QString& failureHeading, const Command& command) {
    if (!m_job) return;
    m_notice->hide();
    runInBackground(
        this,
        [folder = m_shell.dataFolder(), id = m_job->id, command] {
            JobStore store(folder);
            command(store, id);
        },
        [this] { emit finished(); },
        [this, failureHeading](const Trouble& trouble) {
            m_notice->say(Tone::Danger, failureHeading, trouble.message);
            emit finished();
        });
}

void JobCommands::copyToNewJob() {
    const auto read = [folder = m_shell.dataFolder(), id = m_job->id] {
        JobStore store(folder);
        const JobRecord job(store, id);
        NewJobRequest request{.batchId = inputBatchOf(job), .settings = job.settings()};
        request.settings->id.clear();
        request.settings->output.clear();
        return request;
    };
    runInBackground(
        this, read, [this](const NewJobRequest& request) { emit m_shell.newJobRequested(request); },
        m_notice->troubleHandler(tr("The job's settings could not be read")));
}

void JobCommands::removeIfConfirmed() {
    const JobSummary job = *m_job;
    const QString detail =
        job.output == defaultOutput(m_shell.dataFolder(), job.id)
            ? tr("Its results are in Framemill's data folder, and are deleted with it. Your images and "
                 "videos stay.")
            : tr("It cannot be resumed afterwards. Its results stay in %1.").arg(displayPath(job.output));
    const bool isConfirmed = m_shell.dialogs()
                                 .ask(tr("Delete the job “%1”?").arg(titleOf(job)), detail, {tr("Delete")})
                                 .has_value();
    // The list goes on changing while the question is open.
    if (isConfirmed && m_job && m_job->id == job.id)
        run(tr("The job could not be deleted"), deleteJobWithBatches);
}

double proposedTimeoutSeconds(const JobSummary& job) {
    constexpr double hundredthOfAnHour = 36;
    const std::optional<double> needed = timeoutToFinish(job);
    if (!needed) return 0;
    const double step = *needed > 3600 ? 50 * hundredthOfAnHour : 5 * hundredthOfAnHour;
    return std::max(1.0, std::ceil(*needed / step)) * step;
}

}  // namespace framemill

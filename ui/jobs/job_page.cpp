#include "ui/jobs/job_page.h"

#include <QElapsedTimer>
#include <QKeyEvent>
#include <QMenu>
#include <QScrollArea>

#include "ui/jobs/job_commands.h"
#include "ui/jobs/job_overview.h"
#include "ui/jobs/job_records.h"
#include "ui/jobs/job_words.h"
#include "ui/jobs/restart_form.h"
#include "ui/jobs/stop_notice.h"
#include "ui/shell/job_tabs.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/label.h"

namespace framemill::ui {

JobPage::JobPage(Shell& shell)
    : Page(shell, {}, Depth::Nested),
      m_commands(new JobCommands(this, shell, notice())),
      m_stateIcon(new IconLabel),
      m_state(new Label({}, TextStyle::Strong)),
      m_content(new QWidget),
      m_stopNotice(new StopNotice(shell, *m_commands)),
      m_restartForm(new RestartForm),
      m_overview(new JobOverview),
      m_records(new JobRecords(shell, *m_commands)) {
    m_state->setObjectName("jobState");
    besideTitle()->addWidget(m_stateIcon);
    besideTitle()->addWidget(m_state);
    addButtons();
    addTabs();

    auto* column = new QVBoxLayout(m_content);
    column->setSpacing(spacing::medium);
    column->addWidget(m_stopNotice);
    column->addWidget(m_restartForm);
    column->addWidget(m_overview);
    column->addWidget(m_records, 1);
    body()->addWidget(scrolling(m_content), 1);

    connectRestartForm();
    m_rest.setSingleShot(true);
    connect(&m_rest, &QTimer::timeout, this, [this] {
        if (m_isStale) readDetails();
    });
    connect(m_commands, &JobCommands::finished, this, &JobPage::readDetails);
    connect(&shell.jobs(), &JobListModel::refreshed, this, &JobPage::followList);
}

void JobPage::addButtons() {
    for (QAction* action : {m_commands->edit, m_commands->pause, m_commands->resume, m_commands->restart,
                            m_commands->abort, m_commands->viewResults})
        buttons()->addWidget(m_buttons.emplace_back(action, new ActionButton(action)).second);

    auto* menu = new QMenu(this);
    menu->addActions({m_commands->showOutput, m_commands->rename, m_commands->duplicate, m_commands->remove});
    auto* more = new ActionButton(makeAction(this, {"moreJobCommands", tr("More commands"), "more"}, [] {}),
                                  ButtonLook::IconOnly);
    more->setMenu(menu);
    buttons()->addWidget(more);
}

void JobPage::addTabs() {
    auto* tabs = new JobTabs;
    tabs->setCurrent(JobTab::Job);
    connect(tabs, &JobTabs::chosen, this, [this, tabs](JobTab tab) {
        tabs->setCurrent(JobTab::Job);
        emit shell().jobRequested(std::string(m_job.id), tab);
    });
    body()->insertWidget(1, tabs);
}

void JobPage::connectRestartForm() {
    connect(m_commands, &JobCommands::restartWanted, this, [this] {
        m_restartForm->openFor(m_job, m_settings);
        refreshButtons();
    });
    connect(m_restartForm, &RestartForm::closed, this, &JobPage::closeRestartForm);
    connect(m_restartForm, &RestartForm::accepted, this,
            [this](const jobs::JobOverrides& overrides, bool isFromTheBeginning) {
                closeRestartForm();
                if (isFromTheBeginning) return m_commands->startAfresh(overrides);
                m_commands->goOn(overrides);
            });
}

void JobPage::showJob(const std::string& id) {
    if (id != m_job.id) {
        m_reading.cancel();
        m_rest.stop();
        m_wasListed = false;
        m_content->hide();
        m_records->forget();
        notice()->hide();
        showSummary({.id = id});
    }
    closeRestartForm();
    followList();
    readDetails();
}

void JobPage::goBack() {
    if (m_restartForm->isVisible()) return closeRestartForm();
    Page::goBack();
}

void JobPage::showEvent(QShowEvent*) {
    // Later, since showJob() may be about to name another job.
    QTimer::singleShot(0, this, [this] {
        followList();
        readDetails();
    });
}

// Not a shortcut, which would take Space from whatever button has the focus.
void JobPage::keyPressEvent(QKeyEvent* event) {
    if (event->key() != Qt::Key_Space || event->isAutoRepeat()) return Page::keyPressEvent(event);
    if (jobs::isActive(m_job.state) || canResume(m_job.state)) m_commands->mainActionFor(m_job)->trigger();
}

void JobPage::followList() {
    if (!isVisible()) return;
    const jobs::JobSummary* job = shell().jobs().find(m_job.id);
    if (!job && m_wasListed) emit shell().backRequested();
    m_wasListed = job != nullptr;
    if (!job || *job == m_job) return;
    if (job->state != m_job.state) m_rest.stop();
    // One that starts again from its beginning keeps its id, but not its log.
    if (job->created != m_job.created) {
        m_reading.cancel();
        m_records->forget();
    }
    showSummary(*job);
    readDetails();
}

void JobPage::showSummary(const jobs::JobSummary& job) {
    m_job = job;
    const StateLook look = JobWords::lookOf(job.state);
    setTitle(titleOf(job));
    m_stateIcon->setIcon(look.icon, look.color);
    m_state->setText(look.word);
    m_state->setColor(look.color);
    m_commands->setJob(&job);
    if (!needsRestart(job.state)) m_restartForm->hide();
    refreshButtons();
}

void JobPage::closeRestartForm() {
    m_restartForm->hide();
    refreshButtons();
}

void JobPage::refreshButtons() {
    // A job that runs needs nothing done to it.
    const QAction* main =
        jobs::isActive(m_job.state) ? m_commands->viewResults : m_commands->mainActionFor(m_job);
    for (const auto& [action, button] : m_buttons)
        button->setLook(action == main && m_restartForm->isHidden() ? ButtonLook::Primary
                                                                    : ButtonLook::Normal);
    disableBecause(m_commands->restart,
                   m_content->isHidden() ? tr("The job's settings are being read.") : QString());
}

void JobPage::readDetails() {
    m_isStale = m_reading.isRunning() || m_rest.isActive();
    if (m_isStale || m_job.id.empty() || !isVisible()) return;
    QElapsedTimer clock;
    clock.start();
    m_reading.start([folder = shell().dataFolder(), id = m_job.id, after = m_records->lastLogId()](
                        const Caller&) { return readJobDetails(folder, id, after); },
                    [this, clock](const JobDetails& details) {
                        // Counting the chunks of a million files takes a while, which the job has better use
                        // for.
                        m_rest.start(int(std::clamp<qint64>(4 * clock.elapsed(), 400, 10'000)));
                        showDetails(details);
                        if (details.summary.state != m_job.state && m_isStale) m_rest.start(0);
                    },
                    [this](const Trouble& trouble) {
                        if (shell().jobs().find(m_job.id))
                            notice()->say(Tone::Danger, tr("The job cannot be read"), trouble.message);
                    });
}

void JobPage::showDetails(const JobDetails& details) {
    m_settings = details.settings;
    m_stopNotice->showDetails(details);
    m_overview->showDetails(details);
    m_records->showDetails(details);
    m_content->show();
    if (m_wasListed) return refreshButtons();
    showSummary(details.summary);
}

}  // namespace framemill::ui

#include "ui/jobs/jobs_page.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QListView>
#include <QMenu>
#include <QStackedWidget>
#include <QTabBar>
#include <algorithm>

#include "engine/jobs/example.h"
#include "engine/jobs/jobs.h"
#include "ui/base/text.h"
#include "ui/jobs/job_commands.h"
#include "ui/jobs/job_filter.h"
#include "ui/jobs/job_row.h"
#include "ui/jobs/job_words.h"
#include "ui/jobs/welcome.h"
#include "ui/shell/job_tabs.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {
namespace {

/// In the order in which they are added.
enum View { Blank, NoJobs, NoMatch, List };

}  // namespace

JobsPage::JobsPage(Shell& shell)
    : Page(shell, tr("Jobs")),
      m_filter(new JobFilter(shell.jobs(), this)),
      m_commands(new JobCommands(this, shell, notice())),
      m_search(new QLineEdit),
      m_tabs(new QTabBar),
      m_list(new QListView),
      m_views(new QStackedWidget),
      m_alert(new Notice) {
    m_search->setObjectName("searchJobs");
    m_search->setPlaceholderText(tr("Search"));
    m_search->setAccessibleName(tr("Search jobs"));
    m_search->addAction(iconOf("search", Token::Muted), QLineEdit::LeadingPosition);
    m_search->setFixedWidth(scaled(220));
    makeAction(this, {"findJob", tr("Search jobs"), {}, QKeySequence::Find},
               [this] { m_search->setFocus(); });
    m_newJob = new ActionButton(makeAction(this, {"newJob", tr("New Batch Job"), "plus"},
                                           [&shell] { emit shell.newJobRequested({}); }));
    buttons()->addWidget(m_search);
    buttons()->addWidget(m_newJob);

    m_tabs->setObjectName("jobGroups");
    m_tabs->setAccessibleName(tr("Which jobs to show"));
    m_tabs->setExpanding(false);
    for (const QString& group : {tr("All"), tr("Active"), tr("Needs attention"), tr("Done")})
        m_tabs->addTab(group);
    m_alert->setObjectName("jobsAlert");
    body()->addWidget(m_alert);
    body()->addWidget(m_tabs);
    body()->addWidget(m_views, 1);
    makeList();
    addViews();

    connect(m_search, &QLineEdit::textChanged, this, &JobsPage::applyFilter);
    connect(m_tabs, &QTabBar::currentChanged, this, &JobsPage::applyFilter);
    connect(m_filter, &JobFilter::moveWanted, this, &JobsPage::moveJob);
    connect(&shell.jobs(), &JobListModel::refreshed, this, &JobsPage::refresh);
    connect(&shell.jobs(), &JobListModel::refreshed, this, &JobsPage::refreshQueue);
    // The job's own page has the settings to change, and the remedy that its failure calls for.
    connect(m_commands, &JobCommands::restartWanted, this, [this] {
        const jobs::JobSummary job = *currentJob();
        if (job.state == jobs::JobState::Aborted) return m_commands->goOn();
        // Without a rate there is no timeout to propose, and only the user may lift the limit.
        const double timeout = job.state == jobs::JobState::TimedOut ? proposedTimeoutSeconds(job) : 0;
        if (timeout > 0) return m_commands->goOn({&jobs::JobSettings::maxRuntimeSeconds, timeout});
        emit this->shell().jobRequested(job.id);
    });
    refresh();
    refreshQueue();
}

void JobsPage::makeList() {
    m_list->setObjectName("jobList");
    m_list->setAccessibleName(tr("Jobs"));
    m_list->setModel(m_filter);
    m_list->setItemDelegate(new JobRow(*m_filter, *m_commands, m_list));
    m_list->setUniformItemSizes(true);
    m_list->setDragDropMode(QAbstractItemView::DragDrop);
    m_list->setDragDropOverwriteMode(true);
    m_list->setContextMenuPolicy(Qt::CustomContextMenu);
    m_list->installEventFilter(this);
    m_list->viewport()->installEventFilter(this);
    m_moveUp = makeAction(m_list, {"moveUp", tr("Run earlier"), "chevron-up", Qt::CTRL | Qt::Key_Up},
                          [this] { moveCurrentBy(-1); });
    m_moveDown = makeAction(m_list, {"moveDown", tr("Run later"), "chevron-down", Qt::CTRL | Qt::Key_Down},
                            [this] { moveCurrentBy(1); });
    connect(m_list, &QWidget::customContextMenuRequested, this, &JobsPage::showMenu);
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, this,
            [this] { m_commands->setJob(currentJob()); });
}

void JobsPage::addViews() {
    QAction* chooseFolder = makeAction(this, {"chooseFolder", tr("Choose a folder…"), "folder"}, [this] {
        if (const auto folder = shell().dialogs().chooseFolder(tr("Choose a folder of images or videos")))
            emit shell().newJobRequested({.input = *folder});
    });
    m_runExample = makeAction(this, {"runExample", tr("Run the example"), "play"}, [this] { runExample(); });
    QAction* clear = makeAction(this, {"clearJobFilters", tr("Clear filters")}, [this] {
        m_search->clear();
        m_tabs->setCurrentIndex(0);
    });
    m_views->addWidget(new QWidget);
    m_views->addWidget(new Welcome(chooseFolder, m_runExample));
    m_views->addWidget(new EmptyState("search", tr("No jobs match."), clear));
    m_views->addWidget(Card::around(m_list));
}

void JobsPage::refresh() {
    const JobListModel& jobs = shell().jobs();
    const bool hasJobs = jobs.rowCount() > 0, isKnown = jobs.isLoaded() && jobs.error().isEmpty();
    m_views->setCurrentIndex(m_filter->rowCount() > 0 ? List : hasJobs ? NoMatch : isKnown ? NoJobs : Blank);
    m_tabs->setVisible(hasJobs);
    m_search->setVisible(hasJobs);
    m_newJob->setLook(hasJobs ? ButtonLook::Primary : ButtonLook::Normal);
    setFocusProxy(m_filter->rowCount() > 0 ? m_list : nullptr);
    m_commands->setJob(currentJob());
    refreshAlert();
}

void JobsPage::refreshAlert() {
    const JobListModel& jobs = shell().jobs();
    if (!jobs.error().isEmpty())
        return m_alert->say(Tone::Danger, tr("The jobs cannot be read"), jobs.error());
    const auto crashed = std::ranges::find(jobs.all(), Cause(Cause::Killed), &jobs::JobSummary::cause);
    if (crashed == jobs.all().end()) return m_alert->hide();
    const auto resume = [this, job = *crashed] {
        m_commands->setJob(&job);
        m_commands->goOn();
        m_commands->setJob(currentJob());
    };
    m_alert->say(Tone::Warning,
                 tr("“%1” stopped at %2").arg(titleOf(*crashed), percentText(crashed->progress)),
                 JobWords::explainStop(*crashed).remedy, {{"resumeCrashed", tr("Resume"), resume}});
}

void JobsPage::refreshQueue() {
    if (std::ranges::count(shell().jobs().all(), jobs::JobState::Queued, &jobs::JobSummary::state) < 2)
        return;
    const auto read = [folder = shell().dataFolder()](const Caller&) {
        return jobs::JobStore(folder).queue();
    };
    // The alert tells of a store that cannot be read.
    m_readingQueue.start(
        read, [this](std::vector<std::string> ids) { m_filter->setQueue(std::move(ids)); },
        [](const Trouble&) {});
}

void JobsPage::applyFilter() {
    m_filter->setFilter(JobFilter::Group(m_tabs->currentIndex()), m_search->text());
    refresh();
}

const jobs::JobSummary* JobsPage::currentJob() const {
    return m_filter->jobAt(m_list->currentIndex());
}

bool JobsPage::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::KeyPress) return handleKey(*static_cast<QKeyEvent*>(event));
    // The first click may have moved its job, and the second must not choose the one that took its place.
    if (event->type() == QEvent::MouseButtonDblClick) return true;
    if (event->type() != QEvent::MouseButtonRelease) return false;
    const auto& click = *static_cast<QMouseEvent*>(event);
    const QModelIndex index = m_list->indexAt(click.pos());
    if (click.button() != Qt::LeftButton || !index.isValid() || index != m_list->currentIndex()) return false;
    if (JobRow::buttonRect(m_list->visualRect(index)).contains(click.pos()))
        m_commands->mainActionFor(*currentJob())->trigger();
    else
        emit shell().jobRequested(currentJob() -> id, firstTabOf(*currentJob()));
    return false;
}

bool JobsPage::handleKey(const QKeyEvent& key) {
    const jobs::JobSummary* job = currentJob();
    if (!job) return false;
    if (key.key() == Qt::Key_Space && key.isAutoRepeat()) return true;
    if (key.key() == Qt::Key_Return || key.key() == Qt::Key_Enter)
        emit shell().jobRequested(job -> id, firstTabOf(*job));
    else if (key.key() == Qt::Key_Space)
        m_commands->mainActionFor(*job)->trigger();
    else
        return false;
    return true;
}

void JobsPage::showMenu(const QPoint& place) {
    if (!currentJob()) return;
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addActions({m_commands->pause, m_commands->resume, m_commands->restart, m_commands->abort});
    if (currentJob()->state == jobs::JobState::Queued) menu->addActions({m_moveUp, m_moveDown});
    menu->addSeparator();
    menu->addActions({m_commands->viewResults, m_commands->showOutput, m_commands->rename, m_commands->edit,
                      m_commands->duplicate, m_commands->remove});
    // A job that leaves the list makes its neighbour the current one, which the commands would then hit.
    connect(m_list->selectionModel(), &QItemSelectionModel::currentChanged, menu, &QMenu::close);
    menu->popup(m_list->viewport()->mapToGlobal(place));
}

void JobsPage::moveJob(const std::string& id, const std::string& placeOf) {
    const auto move = [folder = shell().dataFolder(), id, placeOf] {
        jobs::JobStore(folder).moveInQueue(id, placeOf);
    };
    runInBackground(this, move, [] {}, notice()->troubleHandler(tr("The job could not be moved")));
}

void JobsPage::moveCurrentBy(int rows) {
    const jobs::JobSummary* job = currentJob();
    const jobs::JobSummary* neighbour =
        m_filter->jobAt(m_filter->index(m_list->currentIndex().row() + rows, 0));
    if (job && neighbour && job->state == jobs::JobState::Queued &&
        neighbour->state == jobs::JobState::Queued)
        moveJob(job->id, neighbour->id);
}

void JobsPage::runExample() {
    disableBecause(m_runExample, tr("The example is starting."));
    const auto submit = [folder = shell().dataFolder()] {
        jobs::JobStore store(folder);
        jobs::JobSettings settings = jobs::exampleJob();
        settings.name = tr("Example: vehicles from above").toStdString();
        return jobs::submitJob(store, settings);
    };
    runInBackground(
        this, submit,
        [this](const std::string& id) {
            disableBecause(m_runExample, {});
            emit shell().jobRequested(id, JobTab::Pictures);
        },
        [this](const Trouble& trouble) {
            disableBecause(m_runExample, {});
            notice()->say(Tone::Danger, tr("The example could not be started"), trouble.message);
        });
}

}  // namespace framemill::ui

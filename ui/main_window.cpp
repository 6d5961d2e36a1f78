#include "ui/main_window.h"

#include <QCloseEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <algorithm>

#include "engine/jobs/jobs.h"
#include "engine/models/model_files.h"
#include "ui/base/background.h"
#include "ui/base/text.h"
#include "ui/jobs/job_page.h"
#include "ui/jobs/jobs_page.h"
#include "ui/manual/manual_window.h"
#include "ui/models/models_page.h"
#include "ui/new_job/new_job_page.h"
#include "ui/results/results_page.h"
#include "ui/settings/settings_page.h"
#include "ui/shell/problem_report.h"
#include "ui/shell/sidebar.h"
#include "ui/staging/staging_page.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/notice.h"
#include "ui/workflows/workflows_page.h"

namespace framemill::ui {
namespace {

std::filesystem::path droppedPath(const QDropEvent& event) {
    return toPath(event.mimeData()->urls().value(0).toLocalFile());
}

}  // namespace

MainWindow::MainWindow(Shell& shell) : m_shell(shell) {
    setWindowTitle("Framemill");
    setWindowIcon(iconOf("framemill"));
    setAcceptDrops(true);
    makeContent();
    followRequests();
    showSection(Section::Jobs);
}

void MainWindow::showOn(const QScreen& screen) {
    // The title bar has no size until the window is shown.
    constexpr QMargins frame(8, 40, 8, 8);
    const QRect room = screen.availableGeometry().marginsRemoved(frame);
    setMinimumSize(QSize(1024, 640).boundedTo(room.size()));
    if (!restoreGeometry(loadWindowGeometry(m_shell.dataFolder()))) {
        QRect place({}, QSize(1280, 800).boundedTo(room.size()));
        place.moveCenter(room.center());
        setGeometry(place);
    }
    show();
}

void MainWindow::makeContent() {
    m_language = m_shell.preferences().language;
    m_sidebar = new Sidebar(m_shell);
    m_pages = new QStackedWidget;
    auto* content = new QWidget;
    auto* row = new QHBoxLayout(content);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_sidebar);
    row->addWidget(m_pages, 1);
    setCentralWidget(content);
    addMenus();
}

/// Widgets take their words when they are made, so another language needs new ones.
void MainWindow::followLanguage() {
    if (m_language == m_shell.preferences().language) return;
    if (mayClosePages()) {
        delete takeCentralWidget();
        menuBar()->clear();
        qDeleteAll(menuBar()->findChildren<QMenu*>(Qt::FindDirectChildrenOnly));
        qDeleteAll(findChildren<QAction*>(Qt::FindDirectChildrenOnly));
        makeContent();
    } else {
        Preferences before = m_shell.preferences();
        before.language = m_language;
        m_shell.setPreferences(before);
        delete m_pages->findChild<SettingsPage*>(Qt::FindDirectChildrenOnly);
    }
    showSection(Section::Settings);
}

template <class SomePage>
SomePage* MainWindow::open() {
    auto* page = m_pages->findChild<SomePage*>(Qt::FindDirectChildrenOnly);
    if (!page) m_pages->addWidget(page = new SomePage(m_shell));
    // The section's own page may come again, as when a new job that began there shows its Workflow.
    if (!m_history.empty())
        m_history.erase(std::find(m_history.begin() + 1, m_history.end(), page), m_history.end());
    m_history.push_back(page);
    showLatest();
    return page;
}

void MainWindow::showSection(Section section) {
    m_history.clear();
    m_sidebar->setCurrent(int(section));
    switch (section) {
    case Section::Jobs: open<JobsPage>(); break;
    case Section::Workflows: open<WorkflowsPage>(); break;
    case Section::Models: open<ModelsPage>(); break;
    case Section::Staging: open<StagingPage>(); break;
    case Section::Settings: open<SettingsPage>(); break;
    }
}

Page* MainWindow::currentPage() const {
    return m_history.back();
}

void MainWindow::goBack() {
    if (m_history.size() > 1) m_history.pop_back();
    showLatest();
}

void MainWindow::showLatest() {
    m_pages->setCurrentWidget(currentPage());
    currentPage()->setFocus();
}

void MainWindow::followRequests() {
    // Later, since the control that chose the language is among those that go.
    connect(&m_shell, &Shell::languageChanged, this, &MainWindow::followLanguage, Qt::QueuedConnection);
    connect(&m_shell, &Shell::backRequested, this, &MainWindow::goBack);
    connect(&m_shell, &Shell::newJobRequested, this, [this](const NewJobRequest& request) {
        // The request may live in the page that this hides.
        open<NewJobPage>()->prepare(NewJobRequest(request));
    });
    connect(&m_shell, &Shell::jobRequested, this, [this](const std::string& id, JobTab tab) {
        showSection(Section::Jobs);
        if (tab == JobTab::Job) return open<JobPage>()->showJob(id);
        open<ResultsPage>()->showJob(id, tab);
    });
    connect(&m_shell, &Shell::workflowRequested, this,
            [this](const QString& title, const std::string& definition, const std::string& step) {
                open<WorkflowsPage>()->showDefinition(title, definition, step);
            });
}

void MainWindow::addMenus() {
    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(makeAction(this, {"newJobCommand", tr("New Batch Job"), "plus", QKeySequence::New},
                               [this] { emit m_shell.newJobRequested({}); }));
    file->addSeparator();
    file->addAction(makeAction(this, {"quit", tr("Quit"), {}, Qt::CTRL | Qt::Key_Q}, [this] { close(); }));

    QMenu* view = menuBar()->addMenu(tr("&View"));
    const std::initializer_list<ActionSpec> sections{
        {"showJobs", tr("Jobs"), "jobs", Qt::CTRL | Qt::Key_1},
        {"showWorkflows", tr("Workflows"), "workflow", Qt::CTRL | Qt::Key_2},
        {"showModels", tr("Models"), "model", Qt::CTRL | Qt::Key_3},
        {"showStaging", tr("Data Staging"), "data", Qt::CTRL | Qt::Key_4},
        {"showSettings", tr("Settings"), "settings", Qt::CTRL | Qt::Key_Comma}};
    for (int index = 0; const ActionSpec& spec : sections) {
        QAction* action =
            makeAction(this, spec, [this, section = Section(index++)] { showSection(section); });
        view->addAction(action);
        m_sidebar->addSection(action);
    }

    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(makeAction(this, {"showManual", tr("Manual"), {}, Qt::Key_F1},
                               [this] { ManualWindow::showFor(this); }));
    help->addAction(
        makeAction(this, {"reportProblem", tr("Report a problem…")}, [this] { reportProblem(); }));
}

void MainWindow::reportProblem() {
    const auto file = m_shell.dialogs().chooseSaveFile(tr("Save a report"), tr("Text files (*.txt)"),
                                                       toPath("~/framemill-report.txt"));
    if (!file) return;
    pageNotice()->say(Tone::Info, tr("Checking this machine…"), {});
    // The notice is looked up anew, since another language replaces the pages.
    const auto tell = [this, file] {
        pageNotice()->say(
            Tone::Success, tr("The report is saved as %1").arg(displayPath(*file)),
            tr("Nothing was sent. It may name your files, so read it before you pass it on."),
            {{"showReport", tr("Show file"), [this, file] { m_shell.dialogs().reveal(*file); }}});
    };
    const auto complain = [this](const Trouble& trouble) {
        pageNotice()->say(Tone::Danger, tr("The report could not be saved"), trouble.message);
    };
    runInBackground(
        this, [folder = m_shell.dataFolder(), file] { saveProblemReport(folder, *file); }, tell, complain);
}

bool MainWindow::mayClosePages() {
    return std::ranges::all_of(m_pages->findChildren<Page*>(Qt::FindDirectChildrenOnly), &Page::mayClose);
}

bool MainWindow::mayDropDrawing() {
    return !JobDraft::of(m_shell).hasUnusedDrawing() ||
           m_shell.dialogs().ask(tr("Discard what you drew for the new job?"),
                                 tr("Lines, zones and crops are kept once the job is created."),
                                 {tr("Discard")});
}

bool MainWindow::settleActiveJobs() {
    std::vector<std::string> active;
    for (const jobs::JobSummary& job : m_shell.jobs().all())
        if (job.state == jobs::JobState::Queued || job.state == jobs::JobState::Running)
            active.push_back(job.id);
    OnClosing choice = active.empty() ? OnClosing::KeepRunning : m_shell.preferences().onClosing;
    if (choice == OnClosing::Ask) {
        const std::optional<int> answer = m_shell.dialogs().ask(
            tr("%Ln job(s) not finished yet", nullptr, int(active.size())),
            tr("Jobs go on without the window. A paused job keeps its results and can be resumed later."),
            {tr("Keep running"), tr("Pause")});
        if (!answer) return false;
        choice = *answer == 0 ? OnClosing::KeepRunning : OnClosing::Pause;
    }
    if (choice != OnClosing::Pause) return true;
    // One that cannot be paused has stopped by itself meanwhile.
    for (const std::string& id : active)
        runInBackground(
            this,
            [folder = m_shell.dataFolder(), id] {
                jobs::JobStore store(folder);
                jobs::pauseJob(store, id);
            },
            [] {}, [](const Trouble&) {});
    return true;
}

void MainWindow::closeEvent(QCloseEvent* event) {
    event->setAccepted(mayDropDrawing() && mayClosePages() && settleActiveJobs());
    if (event->isAccepted()) saveWindowGeometry(m_shell.dataFolder(), saveGeometry());
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    if (droppedPath(*event).empty()) return;
    // Anything but a copy might have the file manager remove the original.
    event->setDropAction(Qt::CopyAction);
    event->accept();
}

void MainWindow::dropEvent(QDropEvent* event) {
    const std::filesystem::path path = droppedPath(*event);
    event->setDropAction(Qt::CopyAction);
    event->accept();
    openDropped(path);
    if (event->mimeData()->urls().size() > 1)
        pageNotice()->say(Tone::Warning, tr("Only “%1” was taken").arg(fromPath(path.filename())),
                          tr("To process several files in one job, drop the folder that holds them."));
}

Notice* MainWindow::pageNotice() const {
    return currentPage()->findChild<Notice*>("pageNotice");
}

void MainWindow::openDropped(const std::filesystem::path& path) {
    // Away from the Models page a folder is data, even if a model lies in it.
    const models::ModelFileKind kind = models::modelFileKind(path);
    if (kind != models::ModelFileKind::Other && kind != models::ModelFileKind::Folder)
        showSection(Section::Models);
    if (currentPage()->takeDropped(path)) return;
    if (fromPath(path.extension()).toLower() == ".json") {
        showSection(Section::Workflows);
        if (currentPage()->takeDropped(path)) return;
    }
    emit m_shell.newJobRequested({.input = path});
}

}  // namespace framemill::ui

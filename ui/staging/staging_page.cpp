#include "ui/staging/staging_page.h"

#include <QHeaderView>
#include <QStackedWidget>
#include <QTreeView>

#include "engine/jobs/staging.h"
#include "ui/base/text.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {

StagingPage::StagingPage(Shell& shell)
    : Page(shell, tr("Data Staging")),
      m_batches(new BatchModel(this)),
      m_table(new QTreeView),
      m_views(new QStackedWidget) {
    QAction* add = makeAction(this, {"addFolder", tr("Add folder…"), "plus"}, [this] {
        if (const auto folder =
                this->shell().dialogs().chooseFolder(tr("Choose a folder of images or videos")))
            takeDropped(*folder);
    });
    buttons()->addWidget(new ActionButton(add, ButtonLook::Primary));
    m_views->addWidget(new QWidget);
    m_views->addWidget(new EmptyState(
        "data", tr("Add a folder to use it for several jobs. Its files are linked, not copied."), add));
    m_views->addWidget(makeList());
    body()->addWidget(m_views, 1);
}

QWidget* StagingPage::makeList() {
    m_table->setObjectName("batchList");
    m_table->setAccessibleName(tr("Batches"));
    m_table->setModel(m_batches);
    m_table->setRootIsDecorated(false);
    m_table->setUniformRowHeights(true);
    m_table->setAllColumnsShowFocus(true);
    m_table->header()->setStretchLastSection(false);
    m_table->header()->setSectionResizeMode(BatchModel::Name, QHeaderView::Stretch);
    for (int column = BatchModel::Kind; const int width : {84, 80, 88, 140, 150})
        m_table->setColumnWidth(column++, scaled(width));
    connect(m_table->selectionModel(), &QItemSelectionModel::currentChanged, this,
            &StagingPage::refreshActions);
    connect(m_batches, &BatchModel::dataChanged, this, &StagingPage::refreshActions);

    m_newJob = makeAction(this, {"newJobFromBatch", tr("New Batch Job"), "play"},
                          [this] { emit shell().newJobRequested({.batchId = current() -> batch.id}); });
    m_keep = makeAction(this, {"keepBatch", tr("Keep"), "clock"}, [this] {
        run(tr("The batch could not be changed"), [batch = current()->batch](jobs::JobStore& store) {
            jobs::keepBatch(store, batch.id, batch.expires != 0);
        });
    });
    m_export = makeAction(this, {"exportBatch", tr("Export…"), "export", Qt::CTRL | Qt::Key_E},
                          [this] { exportCurrent(); });
    m_remove = makeAction(this, {"removeBatch", tr("Delete…"), "delete", QKeySequence::Delete},
                          [this] { removeCurrent(); });

    auto* commands = new QHBoxLayout;
    for (QAction* action : {m_newJob, m_keep, m_export}) commands->addWidget(new ActionButton(action));
    commands->addStretch();
    commands->addWidget(new ActionButton(m_remove));

    auto* list = new QWidget;
    auto* column = new QVBoxLayout(list);
    column->setSpacing(spacing::medium);
    column->addWidget(
        (new Label(tr("A batch of images or videos expires after 7 days unless you keep it. Your own files "
                      "are never deleted, and results stay until you delete them."),
                   TextStyle::Body, Token::Muted))
            ->wrapped());
    column->addWidget(Card::around(m_table), 1);
    column->addLayout(commands);
    refreshActions();
    return list;
}

bool StagingPage::takeDropped(const std::filesystem::path& path) {
    notice()->say(Tone::Info, tr("Adding %1…").arg(displayPath(path)), {});
    run(tr("The folder could not be added"),
        [path](jobs::JobStore& store) { jobs::stageFolder(store, path); });
    return true;
}

void StagingPage::showEvent(QShowEvent*) {
    reload();
}

void StagingPage::reload() {
    const auto load = [this, folder = shell().dataFolder()](const Caller& caller) {
        jobs::JobStore store(folder);
        jobs::expireBatches(store);
        const std::vector<jobs::Batch> batches = jobs::listBatches(store);
        caller.post([this, batches] { showBatches(batches); });
        for (int row = 0; row < std::ssize(batches) && !caller.stop().stop_requested(); ++row)
            caller.post([this, row, contents = jobs::contentsOf(store, batches[row])] {
                m_batches->setContents(row, contents);
            });
    };
    m_loading.start(load, [] {}, notice()->troubleHandler(tr("The batches cannot be read")));
}

void StagingPage::showBatches(const std::vector<jobs::Batch>& batches) {
    const std::string selected = current() ? current()->batch.id : "";
    m_batches->setBatches(batches);
    const QModelIndex again = m_batches->indexOf(selected);
    m_table->setCurrentIndex(again.isValid() ? again : m_batches->index(0, 0));
    m_views->setCurrentIndex(batches.empty() ? 1 : 2);
    refreshActions();
}

void StagingPage::refreshActions() {
    const BatchModel::Entry* entry = current();
    const QString reason = entry ? QString() : tr("Select a batch first.");
    for (QAction* action : {m_keep, m_export, m_remove}) disableBecause(action, reason);
    const bool isInput =
        entry && (!entry->batch.isOutput() || (entry->contents && entry->contents->hasMedia));
    disableBecause(m_newJob, entry && !isInput ? tr("This batch holds no images or videos.") : reason);
    const bool isResults = entry && entry->batch.isOutput();
    if (isResults) disableBecause(m_keep, tr("Results never expire."));
    m_keep->setText(entry && !isResults && entry->batch.expires == 0 ? tr("Let expire") : tr("Keep"));
}

const BatchModel::Entry* StagingPage::current() const {
    return m_batches->entryAt(m_table->currentIndex());
}

void StagingPage::run(const QString& failureHeading, const std::function<void(jobs::JobStore&)>& command,
                      const QString& success) {
    runInBackground(
        this,
        [folder = shell().dataFolder(), command] {
            jobs::JobStore store(folder);
            command(store);
        },
        [this, success] {
            notice()->hide();
            if (!success.isEmpty()) notice()->say(Tone::Success, success, {});
            reload();
        },
        notice()->troubleHandler(failureHeading));
}

void StagingPage::exportCurrent() {
    const std::string id = current()->batch.id;
    const std::optional<std::filesystem::path> folder =
        shell().dialogs().chooseFolder(tr("Export the batch to"));
    if (!folder) return;
    notice()->say(Tone::Info, tr("Exporting to %1…").arg(displayPath(*folder)), {});
    run(
        tr("The batch could not be exported"),
        [id, folder](jobs::JobStore& store) { jobs::exportBatch(store, {.batchId = id, .target = *folder}); },
        tr("Exported to %1").arg(displayPath(*folder)));
}

void StagingPage::removeCurrent() {
    const jobs::Batch batch = current()->batch;
    const QString detail = batch.isOutput()
                               ? tr("Results in Framemill's data folder are deleted with it. Those in a "
                                    "folder of your own stay.")
                               : tr("Files that were downloaded are deleted with it. Your own files stay.");
    if (shell().dialogs().ask(tr("Delete the batch “%1”?").arg(toQString(batch.name)), detail,
                              {tr("Delete")}))
        run(tr("The batch could not be deleted"),
            [id = batch.id](jobs::JobStore& store) { jobs::deleteBatch(store, id); });
}

}  // namespace framemill::ui

#include "ui/results/results_page.h"

#include <QComboBox>
#include <QScrollArea>
#include <QStackedWidget>
#include <QTabBar>

#include "ui/base/text.h"
#include "ui/results/detail_panel.h"
#include "ui/results/export_panel.h"
#include "ui/results/export_progress.h"
#include "ui/results/filter_panel.h"
#include "ui/results/scene_view.h"
#include "ui/results/thumbnail_grid.h"
#include "ui/results/viewer.h"
#include "ui/review/review_view.h"
#include "ui/shell/job_tabs.h"
#include "ui/summary/summary_view.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/label.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {

ResultsPage::ResultsPage(Shell& shell)
    : Page(shell, tr("Results"), Depth::Nested),
      m_feed(new ResultFeed),
      m_objects(new ObjectFeed),
      m_locateInput(makeAction(this, {"locateInput", tr("Locate…")}, [this] { locateInput(); })),
      m_summary((new Label({}, TextStyle::Body, Token::Muted))->elided()),
      m_order(new QComboBox),
      m_trouble(new Notice),
      m_progress(new ExportProgress(shell.dialogs(), notice())),
      m_jobTabs(new JobTabs),
      m_summaryView(new SummaryView(*m_objects)),
      m_review(new ReviewView(*m_objects, shell.dialogs())),
      m_views(new QStackedWidget),
      m_empty(new EmptyState("results", {})),
      m_exportPanel(new ExportPanel(*m_feed, shell.dialogs())),
      m_tabs(new QTabBar),
      m_filters(new FilterPanel(*m_feed)),
      m_viewer(new Viewer(*m_feed, *m_objects, m_filters->overlaysAction(), m_locateInput)),
      m_grid(new ThumbnailGrid),
      m_noMatch(new EmptyState("search", tr("No results match."), m_filters->clearAction())) {
    makeHeader();
    m_trouble->setObjectName("resultsNotice");
    m_empty->setObjectName("noResults");
    m_views->addWidget(m_empty);
    m_views->addWidget(m_browser = makeBrowser());
    m_views->addWidget(m_exportPanel);
    m_views->addWidget(m_summaryView);
    m_views->addWidget(m_review);
    body()->insertWidget(1, m_jobTabs);
    body()->addWidget(m_progress);
    body()->addWidget(m_trouble);
    body()->addWidget(m_views, 1);
    // The last children are destroyed last, after those that use them.
    m_feed->setParent(this);
    m_objects->setParent(this);

    connect(m_feed, &ResultFeed::changed, this, [this] {
        m_grid->showSelection(m_feed->selection());
        if (!m_viewer->input().empty()) m_grid->setCurrentInput(m_viewer->input());
        showWantedObject();
        refresh();
    });
    connect(&shell.jobs(), &JobListModel::refreshed, this, &ResultsPage::followJob);
    connect(m_progress, &ExportProgress::runningChanged, this, &ResultsPage::refresh);
    connect(m_exportPanel, &ExportPanel::clocksStored, m_objects, &ObjectFeed::refresh);
    connect(m_exportPanel, &ExportPanel::cancelled, this, [this] { setExporting(false); });
    connect(m_exportPanel, &ExportPanel::accepted, this, [this](const results::ExportRequest& request) {
        m_progress->start(m_feed->source(), request);
        setExporting(false);
    });
    connectTabs();
    followViewer();
}

void ResultsPage::connectTabs() {
    connect(m_jobTabs, &JobTabs::chosen, this, [this](JobTab tab) {
        m_trail.clear();
        m_wantedObject.reset();
        if (tab == JobTab::Job) return emit shell().jobRequested(std::string(m_feed -> source().jobId));
        refresh();
        if (!m_jobTabs->hasFocus()) focusCurrentView();
    });
    connect(m_objects, &ObjectFeed::changed, this, &ResultsPage::refresh);
    connect(m_objects, &ObjectFeed::notStored, this,
            notice()->troubleHandler(tr("That change could not be made")));
    connect(m_summaryView, &SummaryView::chosen, this, [this](const ObjectChoice& choice) {
        m_review->showChoice(choice);
        leadTo(JobTab::Review);
    });
    connect(m_summaryView, &SummaryView::sampleWanted, this, [this] {
        const objects::Trust& trust = m_summaryView->counts()->trust;
        // As the sentence beside the button asks.
        m_review->showQueue(trust.shareRight && !trust.count ? ReviewQueue::RandomPictures
                                                             : ReviewQueue::RandomObjects);
        leadTo(JobTab::Review);
    });
    connect(m_review, &ReviewView::opened, this,
            [this](const std::string& input, int row, const QRectF& box) {
                if (const std::string& counted = m_objects->set()->setup.output;
                    m_feed->selection() && m_feed->selection()->filter.output != counted)
                    m_feed->setQuery({.output = counted, .order = m_feed->query().order});
                leadTo(JobTab::Pictures);
                m_wantedObject = {input, row, box};
                showWantedObject();
            });
    connect(m_viewer, &Viewer::revealWanted, this,
            [this](const std::filesystem::path& file) { shell().dialogs().reveal(file); });
}

/// The objects may be counted before the rows are all indexed.
void ResultsPage::showWantedObject() {
    if (!m_wantedObject || !m_feed->selection()) return;
    const results::ResultIndex& index = *m_feed->selection()->index;
    const auto input = index.find(m_wantedObject->input);
    if (!input || input->rowCount() <= m_wantedObject->row) return;
    const WantedObject wanted = *std::exchange(m_wantedObject, std::nullopt);
    m_viewer->showObject(wanted.input, wanted.row, wanted.box);
}

void ResultsPage::showTab(JobTab tab) {
    m_wantedObject.reset();
    m_jobTabs->setCurrent(tab);
    setExporting(false);
}

void ResultsPage::leadTo(JobTab tab) {
    if (m_jobTabs->current() != tab) m_trail.push_back(m_jobTabs->current());
    showTab(tab);
}

/// Only what is in sight counts the corrections, since that reads rows.
void ResultsPage::followObjects() {
    if (m_jobTabs->current() != JobTab::Pictures && !m_isExporting) return;
    if (std::exchange(m_followedRevision, m_objects->revision()) != m_objects->revision()) m_feed->refresh();
}

QWidget* ResultsPage::viewOfTab() const {
    if (m_isExporting) return m_exportPanel;
    if (m_jobTabs->current() == JobTab::Pictures)
        return m_feed->selection() && !m_feed->selection()->index->inputs.empty() ? m_browser : nullptr;
    if (!m_objects->set() || m_objects->set()->inputs.empty()) return nullptr;
    if (m_jobTabs->current() == JobTab::Review) return m_review;
    return m_summaryView;
}

void ResultsPage::makeHeader() {
    m_failures = makeAction(this, {"showFailures", {}},
                            [this] { emit shell().jobRequested(std::string(m_feed -> source().jobId)); });
    m_failures->setIcon(iconOf("failed", Token::Danger));
    m_summary->setObjectName("resultsSummary");
    besideTitle()->addWidget(m_summary);
    besideTitle()->addWidget(new ActionButton(m_failures, ButtonLook::Flat));

    m_order->setObjectName("order");
    m_order->setAccessibleName(tr("Sort"));
    // In the order of ResultOrder.
    m_order->addItems({tr("By name"), tr("Most found first"), tr("Fewest found first"),
                       tr("Most confident first"), tr("Least confident first")});
    connect(m_order, &QComboBox::currentIndexChanged, this, [this](int order) {
        results::ResultQuery query = m_feed->query();
        query.order = results::ResultOrder(order);
        m_feed->setQuery(std::move(query));
        m_grid->scrollToTop();
    });
    m_export = makeAction(this, {"export", tr("Export…"), "export", Qt::CTRL | Qt::Key_E},
                          [this] { setExporting(true); });
    buttons()->addWidget(m_order);
    buttons()->addWidget(new ActionButton(m_export, ButtonLook::Primary));
}

QWidget* ResultsPage::makeSidePanel() {
    auto* predictions = new PredictionPanel;
    auto* row = new RowPanel;
    auto* panels = new QStackedWidget;
    panels->addWidget(scrolling(m_filters));
    panels->addWidget(predictions);
    panels->addWidget(row);
    m_tabs->setObjectName("sideTabs");
    m_tabs->setAccessibleName(tr("Side panel"));
    m_tabs->setUsesScrollButtons(false);
    for (const QString& title : {tr("Filters"), tr("Found"), tr("JSON")}) m_tabs->addTab(title);
    connect(m_tabs, &QTabBar::currentChanged, panels, &QStackedWidget::setCurrentIndex);

    SceneView* view = m_viewer->view();
    connect(m_viewer, &Viewer::sceneChanged, predictions, &PredictionPanel::showScene);
    connect(m_viewer, &Viewer::sceneChanged, row, &RowPanel::showScene);
    connect(predictions, &PredictionPanel::chosen, m_viewer, &Viewer::choose);
    connect(predictions, &PredictionPanel::zoomRequested, view, &SceneView::zoomTo);
    connect(view, &SceneView::picked, this, [this, panels, predictions](int prediction) {
        if (prediction >= 0) m_tabs->setCurrentIndex(panels->indexOf(predictions));
        predictions->choose(prediction);
    });

    auto* card = new Card;
    card->setFixedWidth(scaled(248));
    card->body()->setContentsMargins(spacing::small, spacing::small, spacing::small, spacing::small);
    card->body()->setSpacing(spacing::small);
    card->body()->addWidget(m_tabs);
    card->body()->addWidget(panels, 1);
    return card;
}

QWidget* ResultsPage::makeBrowser() {
    auto* pictures = new QVBoxLayout;
    pictures->addWidget(m_viewer, 1);
    pictures->addWidget(m_grid, 1);
    pictures->addWidget(m_noMatch, 1);
    auto* browser = new QWidget;
    auto* row = new QHBoxLayout(browser);
    row->setContentsMargins({});
    row->setSpacing(spacing::large);
    row->addWidget(makeSidePanel());
    row->addLayout(pictures, 1);

    // Its key must work while another tab hides the filters.
    browser->addAction(m_filters->overlaysAction());
    connect(m_filters, &FilterPanel::layersChanged, this, [this] {
        m_grid->setLayers(m_filters->layers());
        m_viewer->setLayers(m_filters->layers());
    });
    connect(m_grid, &ThumbnailGrid::opened, m_viewer, &Viewer::showInput);
    connect(m_grid, &ThumbnailGrid::missedFile, this, [this] {
        if (!std::exchange(m_missesFiles, true)) refresh();
    });
    connect(m_viewer, &Viewer::inputChanged, this, &ResultsPage::followViewer);
    return browser;
}

void ResultsPage::showJob(const std::string& id, JobTab tab) {
    const auto located = m_located.find(id);
    const ResultSource source =
        located != m_located.end() ? located->second : ResultSource{shell().dataFolder(), id};
    m_viewer->showInput({});
    m_trail.clear();
    if (source == m_feed->source()) {
        m_feed->refresh();
        m_objects->refresh();
    } else {
        notice()->hide();
        open(source);
    }
    showTab(tab);
}

void ResultsPage::open(const ResultSource& source) {
    const jobs::JobSummary* job = shell().jobs().find(source.jobId);
    m_followed = job ? *job : jobs::JobSummary();
    m_missesFiles = false;
    m_feed->open(source);
    m_objects->open(m_feed->source());
}

void ResultsPage::showEvent(QShowEvent*) {
    followJob();
}

void ResultsPage::followJob() {
    if (!isVisible() || m_feed->source().jobId.empty()) return;
    const jobs::JobSummary* job = shell().jobs().find(m_feed->source().jobId);
    // A job that was deleted may have left its name to another.
    if (job && m_followed.created != 0 && job->created != m_followed.created)
        return open({shell().dataFolder(), job->id});
    if (job && std::tie(job->rows, job->state, job->output) !=
                   std::tie(m_followed.rows, m_followed.state, m_followed.output)) {
        m_followed = *job;
        m_feed->refresh();
        m_objects->refresh();
    }
    refresh();
}

void ResultsPage::followViewer() {
    const bool isViewing = !m_viewer->input().empty();
    const bool isSwitching = isViewing != m_grid->isStrip();
    m_viewer->setVisible(isViewing);
    m_tabs->setVisible(isViewing);
    if (!isViewing) m_tabs->setCurrentIndex(0);
    if (isSwitching) m_grid->setStrip(isViewing);
    if (isViewing) m_grid->setCurrentInput(m_viewer->input());
    refresh();
    if (!isSwitching) return;
    focusCurrentView();
    // Once it has its new size.
    QTimer::singleShot(0, m_grid, [grid = m_grid] {
        grid->scrollTo(grid->currentIndex(), QAbstractItemView::PositionAtCenter);
    });
}

void ResultsPage::setExporting(bool isExporting) {
    using Origin = ExportPanel::Origin;
    if (isExporting)
        m_exportPanel->startFrom(m_jobTabs->current() == JobTab::Pictures ? Origin::Pictures
                                 : m_objects->isFiltered()                ? Origin::FilteredObjects
                                                                          : Origin::Objects);
    m_isExporting = isExporting;
    refresh();
    focusCurrentView();
}

void ResultsPage::focusCurrentView() {
    if (m_isExporting)
        m_exportPanel->setFocus();
    else if (m_jobTabs->current() != JobTab::Pictures)
        m_views->currentWidget()->setFocus();
    else if (m_grid->isStrip())
        m_viewer->setFocus();
    else
        m_grid->setFocus();
}

void ResultsPage::goBack() {
    if (m_isExporting) return setExporting(false);
    const JobTab tab = m_jobTabs->current();
    if ((tab == JobTab::Summary && m_summaryView->goBack()) || m_viewer->cancelDrawing()) return;
    const bool wasViewing = tab == JobTab::Pictures && !m_viewer->input().empty();
    m_viewer->showInput({});
    if (!m_trail.empty()) {
        showTab(m_trail.back());
        return m_trail.pop_back();
    }
    if (wasViewing) return;
    Page::goBack();
}

bool ResultsPage::mayClose() {
    return !m_progress->isRunning() ||
           shell().dialogs().ask(tr("An export is not finished yet"),
                                 tr("If it is stopped, nothing of it is kept."), {tr("Stop it")});
}

void ResultsPage::locateInput() {
    const auto folder = shell().dialogs().chooseFolder(tr("The folder that now holds the job's files"));
    if (!folder) return;
    ResultSource source = m_feed->source();
    source.movedInput = *folder;
    open(m_located[source.jobId] = source);
}

void ResultsPage::locateResults() {
    const auto folder = shell().dialogs().chooseFolder(tr("The folder that now holds the job's results"));
    if (!folder) return;
    const ResultSource source{shell().dataFolder(), m_feed->source().jobId, *folder};
    open(m_located[source.jobId] = source);
}

void ResultsPage::refresh() {
    const jobs::JobSummary* job = shell().jobs().find(m_feed->source().jobId);
    const results::Selection* selection = m_feed->selection().get();
    const bool hasRows = selection && !selection->index->inputs.empty();
    m_isExporting = m_isExporting && hasRows;
    setTitle(job ? titleOf(*job) : tr("Results"));
    showSummary(job, hasRows ? selection : nullptr);
    showTrouble(job, selection);
    m_empty->setSentence(whyEmpty(job));

    followObjects();

    QWidget* view = viewOfTab();
    const bool isAppearing = view && m_views->currentWidget() == m_empty;
    const bool matchesNothing = hasRows && selection->entries.empty() && !m_grid->isStrip();
    m_noMatch->setVisible(matchesNothing);
    m_grid->setHidden(matchesNothing);
    m_views->setCurrentWidget(view ? view : m_empty);
    if (isAppearing && isVisible() && !m_jobTabs->hasFocus()) focusCurrentView();
    m_order->setVisible(view == m_browser && !m_grid->isStrip());
    m_export->setVisible(!m_isExporting);
    m_jobTabs->setVisible(!m_isExporting);
    disableBecause(m_export, !hasRows                  ? tr("There are no results to export.")
                             : m_progress->isRunning() ? tr("Another export is running.")
                                                       : QString());
}

void ResultsPage::showSummary(const jobs::JobSummary* job, const results::Selection* selection) {
    QStringList parts;
    if (selection) {
        const int files = int(selection->index->inputs.size()), found = pluralOf(selection->found);
        const bool isOfPictures = m_jobTabs->current() == JobTab::Pictures;
        parts << (selection->query.narrows() && isOfPictures
                      ? tr("%1 of %Ln file(s)", nullptr, files).arg(countText(std::ssize(selection->entries)))
                      : tr("%Ln file(s)", nullptr, files));
        if (selection->output && !selection->output->isClassification && isOfPictures)
            parts << tr("%Ln detection(s)", nullptr, found);
        if (!selection->index->isComplete())
            parts << tr("reading the results, %1").arg(percentText(selection->index->progress));
        else if (job && jobs::isActive(job->state))
            parts << tr("still running, %1").arg(percentText(job->progress));
        else if (job && job->state != jobs::JobState::Done)
            parts << tr("stopped at %1").arg(percentText(job->progress));
    }
    m_summary->setText(parts.join(" · "));
    m_failures->setText(tr("%Ln failure(s)", nullptr, job ? pluralOf(job->failed) : 0));
    m_failures->setVisible(job && job->failed > 0);
}

void ResultsPage::showTrouble(const jobs::JobSummary* job, const results::Selection* selection) {
    const Remedy retry{"retryResults", tr("Try again"), [this] { open(ResultSource(m_feed->source())); }};
    const Remedy locate{"locateResults", tr("Locate…"), [this] { locateResults(); }};
    const ResultSource& source = m_feed->source();
    // A job that has made no rows need not have made its folder.
    const bool hasTrouble = m_feed->trouble() && job && job->rows > 0;
    if (hasTrouble && m_feed->trouble()->cause == Cause::Refused && !m_feed->hasFoundRows() &&
        source.movedInput.empty())
        m_trouble->say(Tone::Warning, tr("The results were not found"),
                       tr("%1 holds none. If the folder was moved, locate it; if it is on a drive that is "
                          "not connected, connect that and try again.")
                           .arg(displayPath(source.movedOutput.empty() ? job->output : source.movedOutput)),
                       {locate, retry});
    else if (hasTrouble)
        m_trouble->say(Tone::Danger, tr("The results cannot be read"), m_feed->trouble()->message,
                       {locate, retry});
    else if (m_objects->trouble() && m_feed->hasFoundRows() && job && job->rows > 0)
        m_trouble->say(Tone::Danger, tr("The objects cannot be counted"), m_objects->trouble()->message,
                       {retry});
    else if (m_missesFiles && !m_grid->isStrip() && !m_isExporting)
        m_trouble->say(Tone::Warning, tr("Some of the job's files are no longer there"),
                       tr("The results are unharmed. To see them on their pictures, locate the folder that "
                          "now holds the files."),
                       {{"locateInput", m_locateInput->text(), [this] { locateInput(); }}, retry});
    else if (selection && selection->index->unreadableLines > 0)
        m_trouble->say(Tone::Warning,
                       tr("%Ln line(s) of the results cannot be read", nullptr,
                          pluralOf(selection->index->unreadableLines)),
                       tr("The file was edited or damaged. The other lines are shown."));
    else
        m_trouble->hide();
}

QString ResultsPage::whyEmpty(const jobs::JobSummary* job) const {
    if (!m_feed->selection() && !m_feed->trouble()) return tr("Reading the results…");
    if (!m_objects->set() && !m_objects->trouble() && m_jobTabs->current() != JobTab::Pictures)
        return tr("Counting… %1").arg(percentText(m_objects->progress()));
    if (!job) return tr("This job no longer exists.");
    if (jobs::isActive(job->state)) return tr("Results appear here as the job makes them.");
    return job->rows > 0 ? tr("There is nothing to show.") : tr("This job has made no results.");
}

}  // namespace framemill::ui

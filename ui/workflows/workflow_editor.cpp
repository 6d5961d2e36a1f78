#include "ui/workflows/workflow_editor.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLineEdit>
#include <QMenu>
#include <QScrollArea>
#include <QScrollBar>
#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/forms/form_parts.h"
#include "ui/forms/value_editor.h"
#include "ui/models/model_intake.h"
#include "ui/models/model_menu.h"
#include "ui/shell/shell.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/notice.h"
#include "ui/workflows/block_picker.h"
#include "ui/workflows/entry_form.h"
#include "ui/workflows/graph_view.h"
#include "ui/workflows/json_view.h"
#include "ui/workflows/review_notices.h"
#include "ui/workflows/workflow_words.h"

namespace framemill::ui {
namespace {

using Change = WorkflowDocument::Change;
using Place = Problem::Place;

enum Tab { GraphTab, JsonTab };

}  // namespace

WorkflowEditor::WorkflowEditor(Shell& shell)
    : m_shell(shell),
      m_toolBar(new QHBoxLayout),
      m_tabs(new QTabBar),
      m_verdict(new QPushButton),
      m_views(new QStackedWidget),
      m_graph(new GraphView),
      m_linkNotice(new Notice),
      m_side(new QStackedWidget),
      m_formArea(scrolling(new QWidget)),
      m_picker(new BlockPicker),
      m_intake(new ModelIntake(shell)),
      m_json(new JsonView) {
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addLayout(m_toolBar);
    column->addWidget(divider(Qt::Horizontal));
    column->addWidget(m_views, 1);
    addToolBar();

    m_noGraph = new EmptyState("workflow", {}, makeAction(this, {"showJson", tr("Show the JSON")}, [this] {
                                   m_tabs->setCurrentIndex(JsonTab);
                               }));
    m_views->addWidget(m_graphTab = makeGraphTab());
    m_views->addWidget(m_json);
    m_views->addWidget(m_noGraph);
    connect(m_json, &JsonView::edited, this, [this](const std::string& text) { m_document->setText(text); });
    connect(&shell, &Shell::modelsChanged, this, &WorkflowEditor::review);
}

void WorkflowEditor::addToolBar() {
    m_tabs->setObjectName("workflowTabs");
    m_tabs->setAccessibleName(tr("View"));
    m_tabs->setDrawBase(false);
    m_tabs->setExpanding(false);
    m_tabs->setUsesScrollButtons(false);
    m_tabs->addTab(tr("Graph"));
    m_tabs->addTab("JSON");
    connect(m_tabs, &QTabBar::currentChanged, this, [this] {
        finishTyping();
        refresh(Change::Structure);
    });
    m_verdict->setObjectName("verdict");
    m_verdict->setFlat(true);
    connect(m_verdict, &QPushButton::clicked, this, &WorkflowEditor::showNextProblem);
    m_undo =
        makeAction(this, {"undo", tr("Undo"), "undo", QKeySequence::Undo}, [this] { m_document->undo(); });
    m_redo = makeAction(this, {"redo", tr("Redo"), "redo", Qt::CTRL | Qt::SHIFT | Qt::Key_Z},
                        [this] { m_document->redo(); });
    m_addStep = makeAction(this, {"addStep", tr("Add step"), "plus", Qt::CTRL | Qt::Key_K},
                           [this] { beginAdding(); });

    m_toolBar->setContentsMargins(spacing::small, 0, spacing::small, 0);
    m_toolBar->setSpacing(spacing::tiny);
    m_toolBar->addStrut(scaled(46));
    m_toolBar->addWidget(m_tabs, 0, Qt::AlignBottom);
    m_toolBar->addStretch();
    m_toolBar->addWidget(m_verdict);
    m_toolBar->addWidget(new ActionButton(m_undo, ButtonLook::IconOnly));
    m_toolBar->addWidget(new ActionButton(m_redo, ButtonLook::IconOnly));
    m_toolBar->addWidget(new ActionButton(m_addStep));
}

QWidget* WorkflowEditor::makeGraphTab() {
    auto* overGraph = new QVBoxLayout(m_graph);
    overGraph->setContentsMargins(spacing::large, spacing::large, spacing::large, spacing::large);
    overGraph->addStretch();
    overGraph->addWidget(m_linkNotice);
    m_linkNotice->setObjectName("linkNotice");
    m_linkNotice->makeDismissible();
    makeAction(m_graph, {"removeSelected", tr("Remove"), {}, QKeySequence::Delete}, [this] {
        m_document->edit([this](WorkflowDraft& draft) { draft.remove(m_current); });
    })->setShortcutContext(Qt::WidgetShortcut);
    connect(m_graph, &GraphView::chosen, this, &WorkflowEditor::select);
    connect(m_graph, &GraphView::linkDrawn, this, &WorkflowEditor::link);
    connect(m_graph, &GraphView::opened, this, [this] {
        if (auto* name = m_form->findChild<QWidget*>("entryName")) name->setFocus(Qt::TabFocusReason);
    });

    m_side->setFixedWidth(sidePanelWidth());
    m_side->addWidget(m_formArea);
    m_side->addWidget(m_picker);
    m_side->addWidget(m_intake);
    connect(m_picker, &BlockPicker::picked, this, &WorkflowEditor::add);
    connect(m_picker, &BlockPicker::cancelled, this, [this] { goBack(false); });
    connect(m_intake, &ModelIntake::ended, this, [this] { m_side->setCurrentWidget(m_formArea); });

    auto* tab = new QWidget;
    auto* row = new QHBoxLayout(tab);
    row->setContentsMargins({});
    row->setSpacing(0);
    row->addWidget(m_graph, 1);
    row->addWidget(divider(Qt::Vertical));
    row->addWidget(m_side);
    return tab;
}

void WorkflowEditor::setDocument(WorkflowDocument* document) {
    if (document == m_document) return;
    if (m_document) m_document->disconnect(this);
    dropForm();
    m_document = document;
    m_current = {};
    m_review = {};
    connect(document, &WorkflowDocument::changed, this, &WorkflowEditor::refresh);
    if (!m_intake->isBusy()) m_side->setCurrentWidget(m_formArea);
    m_formArea->verticalScrollBar()->setValue(0);
    refresh(Change::Structure);
    m_graph->fit();
}

void WorkflowEditor::select(const EntryId& id) {
    const bool exists = m_document->draft() && !m_document->draft()->entry(id).isNull();
    const EntryId chosen = exists ? id : EntryId();
    const bool isOther = std::exchange(m_current, chosen) != chosen;
    if (!m_intake->isBusy()) m_side->setCurrentWidget(m_formArea);
    m_seeksProblem = true;
    m_tabs->setCurrentIndex(GraphTab);
    if (m_views->currentWidget() != m_graphTab) return;
    m_graph->setCurrent(m_current);
    if (!isOther) return showReview();
    m_formArea->verticalScrollBar()->setValue(0);
    rebuildForm();
}

bool WorkflowEditor::goBack(bool mayDeselect) {
    if (m_views->currentWidget() != m_graphTab) return false;
    const bool isCovered = m_side->currentWidget() != m_formArea && !m_intake->isBusy();
    if (!isCovered && (!mayDeselect || m_current.is(Place::Document))) return false;
    m_graph->setFocus();
    select(isCovered ? EntryId(m_current) : EntryId());
    return true;
}

void WorkflowEditor::finishTyping() {
    if (m_form && m_form->isAncestorOf(QApplication::focusWidget())) m_graph->setFocus();
}

bool WorkflowEditor::showsJson() const {
    return m_tabs->currentIndex() == JsonTab;
}

void WorkflowEditor::refresh(Change change) {
    disableBecause(m_undo, m_document->canUndo() ? QString() : tr("There is nothing to undo."));
    disableBecause(m_redo, m_document->canRedo() ? QString() : tr("There is nothing to redo."));
    disableBecause(m_addStep, m_document->draft() ? QString() : tr("Fix the JSON first."));
    m_linkNotice->hide();
    review();
    if (showsJson()) {
        dropForm();
        m_json->showText(m_document->text(), m_document->error());
        m_views->setCurrentWidget(m_json);
        return;
    }
    refreshGraph();
    if (m_views->currentWidget() == m_graphTab && (change == Change::Structure || !m_form)) rebuildForm();
}

void WorkflowEditor::refreshGraph() {
    const WorkflowDraft* draft = m_document->draft();
    if (!draft || !m_graph->showDraft(*draft)) {
        dropForm();
        m_noGraph->setSentence(draft ? tr("This Workflow is too large to draw. You can edit it as JSON.")
                                     : tr("There is no graph while the JSON has an error."));
        return m_views->setCurrentWidget(m_noGraph);
    }
    if (draft->entry(m_current).isNull()) m_current = {};
    m_views->setCurrentWidget(m_graphTab);
    m_graph->setCurrent(m_current);
    m_graph->showReview(m_review);
}

void WorkflowEditor::dropForm() {
    if (!m_form) return;
    m_form->disconnect(this);
    if (m_form->isAncestorOf(QApplication::focusWidget())) m_graph->setFocus();
    // One of its own controls may have led here.
    m_formArea->takeWidget();
    m_form->setParent(this);
    std::exchange(m_form, nullptr)->deleteLater();
}

void WorkflowEditor::rebuildForm() {
    const QWidget* focused = QApplication::focusWidget();
    const QString focusedName = m_form && m_form->isAncestorOf(focused) ? focused->objectName() : QString();
    const int scrolled = m_formArea->verticalScrollBar()->value();
    dropForm();
    m_form = new EntryForm(*m_document, m_current);
    connect(m_form, &EntryForm::entryRequested, this, &WorkflowEditor::select);
    connect(m_form, &EntryForm::renameRequested, this, &WorkflowEditor::rename);
    connect(m_form->notices(), &ReviewNotices::entryRequested, this, &WorkflowEditor::select);
    connect(m_form->notices(), &ReviewNotices::editRequested, this,
            [this](const std::function<void(WorkflowDraft&)>& change) { m_document->edit(change); });
    connect(m_form->notices(), &ReviewNotices::locateRequested, this, &WorkflowEditor::locate);
    connect(m_form->notices(), &ReviewNotices::downloadRequested, this, [this](const std::string& modelId) {
        m_side->setCurrentWidget(m_intake);
        m_intake->offerDownload(modelId);
    });
    connect(m_form->notices(), &ReviewNotices::standInChosen, this,
            [this](const std::string& step, const std::string& modelId) {
                m_document->edit([&](WorkflowDraft& draft) { plan::setModelOf(draft, step, modelId); });
            });
    for (const ValueEditor* editor : m_form->findChildren<ValueEditor*>())
        if (auto* field = editor->findChild<QLineEdit*>(); field && editor->spec().isModelId)
            addModelMenu(field, m_shell);
    m_formArea->setWidget(m_form);
    m_form->setAutoFillBackground(false);
    showReview();
    m_formArea->verticalScrollBar()->setValue(scrolled);
    if (auto* again = focusedName.isEmpty() ? nullptr : m_form->findChild<QWidget*>(focusedName))
        again->setFocus();
}

void WorkflowEditor::review() {
    if (!m_document->draft()) {
        m_reviewing.cancel();
        m_review = {};
        return showVerdict();
    }
    const auto show = [this](plan::Review found) {
        m_review = std::move(found);
        showReview();
    };
    m_reviewing.start(
        [draft = *m_document->draft(), folders = m_shell.preferences().modelFolders,
         dataFolder = m_shell.dataFolder()](const Caller& caller) {
            return plan::reviewDraft(draft, folders, dataFolder, caller.stop());
        },
        show,
        [show](const Trouble& trouble) { show({.problems = {{.message = trouble.message.toStdString()}}}); });
}

void WorkflowEditor::showReview() {
    showVerdict();
    if (!m_form) return;
    m_graph->showReview(m_review);
    m_form->showReview(m_review);
    if (m_reviewing.isRunning() || !std::exchange(m_seeksProblem, false)) return;
    // The form is laid out by then.
    QTimer::singleShot(0, m_form, [this, form = m_form] {
        if (QWidget* row = form->firstFaultyRow(); row && form == m_form)
            m_formArea->ensureWidgetVisible(row);
    });
}

void WorkflowEditor::showVerdict() {
    const int problems = m_document->draft() ? int(m_review.problems.size()) : 1;
    const int missing = int(m_review.missingModels.size());
    const int warnings = int(m_review.warnings.size());
    const ReviewMark mark =
        problems > 0   ? ReviewMark{"failed", Token::Danger, tr("%Ln problem(s)", nullptr, problems)}
        : missing > 0  ? ReviewMark{"download", Token::Accent, tr("Needs %Ln model(s)", nullptr, missing)}
        : warnings > 0 ? ReviewMark{"warning", Token::Warning, tr("%Ln warning(s)", nullptr, warnings)}
        : m_document->draft()->entries(Place::Output).empty()
            ? ReviewMark{"info", Token::Muted, tr("No outputs yet")}
        : m_reviewing.isRunning() ? ReviewMark{"clock", Token::Muted, tr("Checking…")}
                                  : ReviewMark{"done", Token::Success, tr("Ready to run")};
    m_verdict->setIcon(iconOf(mark.icon, mark.color));
    m_verdict->setText(mark.text);
    m_verdict->setProperty("state", mark.icon);
}

/// Goes round the entries that have problems, and ends at the Workflow's own form, which lists everything.
void WorkflowEditor::showNextProblem() {
    if (!m_document->draft()) return m_tabs->setCurrentIndex(JsonTab);
    std::vector<EntryId> stops;
    for (const Problem& problem : m_review.problems)
        if (const EntryId id{problem.place, problem.name}; !id.is(Place::Document) &&
                                                           !m_document->draft()->entry(id).isNull() &&
                                                           std::ranges::count(stops, id) == 0)
            stops.push_back(id);
    stops.emplace_back();
    const auto here = std::ranges::find(stops, m_current);
    select(here == stops.end() || here + 1 == stops.end() ? stops.front() : *(here + 1));
}

void WorkflowEditor::beginAdding() {
    m_tabs->setCurrentIndex(GraphTab);
    if (m_intake->isBusy())
        return m_linkNotice->say(Tone::Info, {},
                                 tr("Add the step once the model has arrived, or cancel that."));
    m_side->setCurrentWidget(m_picker);
    m_picker->begin();
}

void WorkflowEditor::add(const BlockType& block) {
    EntryId added;
    m_document->edit([&](WorkflowDraft& draft) { added = addStep(draft, block, m_current); });
    m_graph->setFocus();
    select(added);
}

void WorkflowEditor::rename(const std::string& name) {
    const EntryId old = std::exchange(m_current, {m_current.place, name});
    m_document->edit([&](WorkflowDraft& draft) { draft.rename(old, name); });
}

void WorkflowEditor::link(const EntryId& from, const EntryId& to, const QPoint& place) {
    if (to.is(Place::Document)) {
        select(from);
        return beginAdding();
    }
    const std::vector<Connection> ways = connectionsBetween(*m_document->draft(), from, to);
    const auto apply = [this](const Connection& way) {
        m_document->edit([&](WorkflowDraft& draft) { draft.set(way.to, way.key, way.value); });
        select(way.to);
    };
    if (ways.empty())
        return m_linkNotice->say(Tone::Info, {},
                                 tr("“%1” cannot feed “%2”: nothing that it gives fits, or it runs later.")
                                     .arg(toQString(from.name), toQString(to.name)));
    if (ways.size() == 1) return apply(ways.front());
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    for (const Connection& way : ways)
        menu->addAction(withoutMnemonic(WorkflowWords::nameOf(way.selector) + "  →  " + toQString(way.key)),
                        this, [apply, way] { apply(way); });
    menu->popup(place);
}

void WorkflowEditor::locate(const std::string& modelId) {
    const auto file = m_shell.dialogs().chooseFile(tr("Locate the model “%1”").arg(toQString(modelId)),
                                                   ModelIntake::fileFilter());
    if (!file) return;
    m_side->setCurrentWidget(m_intake);
    m_intake->offerFile(*file, modelId);
}

}  // namespace framemill::ui

#include "ui/new_job/new_job_page.h"

#include <QApplication>
#include <QClipboard>
#include <QHideEvent>
#include <QScrollArea>

#include "engine/jobs/job_editing.h"
#include "engine/plan/preview/shell_command.h"
#include "ui/base/text.h"
#include "ui/forms/value_editor.h"
#include "ui/new_job/advice_list.h"
#include "ui/new_job/compare_panel.h"
#include "ui/new_job/forecast_card.h"
#include "ui/new_job/obstacle_notice.h"
#include "ui/new_job/parameter_form.h"
#include "ui/new_job/preview_panel.h"
#include "ui/new_job/run_form.h"
#include "ui/new_job/shape_form.h"
#include "ui/new_job/source_form.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/notice.h"

namespace framemill::ui {
namespace {

constexpr const char* firstWorkflow = "sahi";

/// Tab goes by the order in which controls were made, and the form makes some whenever the Workflow changes.
void orderTabs(const QLayout& layout, QWidget*& previous);

void orderTabs(QWidget* widget, QWidget*& previous) {
    if (const auto* area = qobject_cast<QScrollArea*>(widget)) return orderTabs(area->widget(), previous);
    if (widget->layout()) return orderTabs(*widget->layout(), previous);
    if ((widget->focusPolicy() & Qt::TabFocus) == 0) return;
    if (previous) QWidget::setTabOrder(previous, widget);
    previous = widget;
}

void orderTabs(const QLayout& layout, QWidget*& previous) {
    for (int index = 0; index < layout.count(); ++index) {
        QLayoutItem* item = layout.itemAt(index);
        if (item->widget()) orderTabs(item->widget(), previous);
        if (item->layout()) orderTabs(*item->layout(), previous);
    }
}

}  // namespace

NewJobPage::NewJobPage(Shell& shell)
    : Page(shell, tr("New Batch Job"), Depth::Nested), m_draft(JobDraft::of(shell)) {
    addColumns();
    addButtons();
    connect(&m_draft, &JobDraft::changed, this, &NewJobPage::refresh);
    connect(&shell, &Shell::workflowEdited, this,
            [this](const std::string& before, const std::string& after) {
                if (isVisible() && before == m_draft.settings().definition)
                    m_draft.set(&jobs::JobSettings::definition, after);
            });
}

void NewJobPage::addColumns() {
    auto* source = new SourceForm(shell(), m_draft);
    m_parameters = new ParameterForm(m_draft);
    auto* form = new Card;
    form->body()->setSpacing(spacing::page);
    form->body()->addWidget(source);
    form->body()->addWidget(m_parameters);
    form->body()->addWidget(new RunForm(shell(), m_draft));
    form->body()->addStretch(1);

    m_preview = new PreviewPanel(m_draft, source->chooseFolderAction());
    connect(m_parameters->shapes(), &ShapeForm::drawRequested, m_preview, &PreviewPanel::beginDrawing);
    m_outputNotice = new Notice;
    m_outputNotice->setObjectName("outputNotice");
    auto* outlook = new QWidget;
    auto* column = new QVBoxLayout(outlook);
    column->addWidget(new ObstacleNotice(shell(), m_draft));
    column->addWidget(m_outputNotice);
    // The comparison has a picture and costs of its own, and takes the place of these.
    auto* forecast = new QWidget;
    auto* forecastColumn = new QVBoxLayout(forecast);
    forecastColumn->addWidget(m_preview, 1);
    forecastColumn->addWidget(new ForecastCard(m_draft));
    m_compare = makeAction(this, {"compareSettings", tr("Compare settings"), "swap"}, [this] {
        if (finishTyping()) m_comparison->open();
    });
    forecastColumn->addWidget(new ActionButton(m_compare), 0, Qt::AlignRight);
    m_comparison = new ComparePanel(shell(), m_draft);
    connect(m_comparison, &ComparePanel::openedOrClosed, forecast, &QWidget::setHidden);
    connect(m_parameters->shapes(), &ShapeForm::drawRequested, m_comparison, &ComparePanel::dismiss);
    column->addWidget(forecast, 1);
    column->addWidget(m_comparison, 1);
    column->addWidget(new AdviceList(m_draft, *m_comparison));

    QScrollArea* left = scrolling(form);
    left->setMinimumWidth(scaled(376));
    left->setMaximumWidth(scaled(440));
    auto* columns = new QHBoxLayout;
    columns->setSpacing(spacing::large);
    columns->addWidget(left, 2);
    columns->addWidget(scrolling(outlook), 3);
    body()->addLayout(columns, 1);
}

void NewJobPage::addButtons() {
    m_copy = makeAction(this, {"copyCommand", tr("Copy as command"), "copy"}, [this] { copyCommand(); });
    m_try = makeAction(this, {"trySample", tr("Try on a small sample")}, [this] { toggleTrial(); });
    m_create = makeAction(this, {"createJob", tr("Create Batch Job"), {}, Qt::CTRL | Qt::Key_Return},
                          [this] { create(jobs::IfOutputExists::ContinueOrRefuse); });
    m_create->setShortcuts({Qt::CTRL | Qt::Key_Return, Qt::CTRL | Qt::Key_Enter});
    buttons()->addWidget(new ActionButton(m_copy, ButtonLook::Flat));
    buttons()->addWidget(new ActionButton(m_try));
    buttons()->addWidget(new ActionButton(m_create, ButtonLook::Primary));
}

void NewJobPage::prepare(const NewJobRequest& request) {
    if (request.settings && request.replacesJob)
        m_draft.resetToEdit(*request.settings);
    else if (request.settings)
        m_draft.reset(*request.settings, tr("As before"));
    else if (m_draft.editedJob())
        m_draft.beginNextJob();
    take(request);
}

void NewJobPage::take(const NewJobRequest& request) {
    notice()->hide();
    if (!request.input.empty()) m_draft.setInput(request.input);
    if (!request.batchId.empty()) m_draft.setBatch(request.batchId);
    if (!request.workflow.empty())
        m_draft.loadWorkflow(request.workflow);
    else if (!request.modelId.empty())
        m_draft.loadModel(request.modelId);
    else if (m_draft.workflowTitle().isEmpty())
        m_draft.loadWorkflow(firstWorkflow);
    m_draft.refresh();
}

void NewJobPage::goBack() {
    if (!m_preview->cancelDrawing()) Page::goBack();
}

bool NewJobPage::takeDropped(const std::filesystem::path& path) {
    const bool isWorkflow = fromPath(path.extension()).toLower() == ".json";
    take(isWorkflow ? NewJobRequest{.workflow = path} : NewJobRequest{.input = path});
    return true;
}

/// A sample would compete with the job for the machine.
void NewJobPage::hideEvent(QHideEvent* event) {
    if (!event->spontaneous() && m_draft.isTrying()) m_draft.stopTrial();
    if (!event->spontaneous()) m_comparison->dismiss();
}

QString NewJobPage::whyNotReady() const {
    if (m_isCreating) return tr("The job is being created.");
    if (m_draft.settings().definition.empty()) return tr("Choose a Workflow first.");
    if (!m_draft.hasInput() || !m_draft.inputError().isEmpty()) return tr("Choose the data first.");
    if (!m_draft.inputs() && !m_draft.batchId().empty()) return tr("The data is still being read.");
    if (!m_draft.unallowedCode().empty()) return tr("See and allow its Python code first.");
    if (!m_draft.outlook()->missingModels.empty()) return tr("A model is missing.");
    return m_draft.outlook()->isRefused() ? tr("Fix what is refused first.") : QString();
}

void NewJobPage::refresh() {
    const bool isEditing = m_draft.editedJob().has_value();
    setTitle(isEditing ? tr("Edit the job") : tr("New Batch Job"));
    m_create->setText(isEditing ? tr("Save the changes") : tr("Create Batch Job"));
    QString reason = whyNotReady();
    disableBecause(m_create, reason);
    disableBecause(m_copy, reason);
    if (reason.isEmpty() && m_draft.forecast() && !m_draft.forecast()->requests.empty())
        reason = tr("A sample would send real requests. Try a job on a few files instead.");
    disableBecause(m_compare, reason.isEmpty() ? m_comparison->whyNotPossible() : reason);
    m_try->setText(m_draft.isTrying() ? tr("Stop the sample") : tr("Try on a small sample"));
    if (m_draft.isTrying())
        disableBecause(m_try, {});
    else if (reason.isEmpty() && !m_draft.shownInput())
        disableBecause(m_try, m_draft.inputs() ? tr("None of the files can be read.")
                                               : tr("The data is still being read."));
    else
        disableBecause(m_try, reason);
    showOutputNotice();
    QWidget* previous = nullptr;
    orderTabs(this, previous);
}

void NewJobPage::showOutputNotice() {
    const std::filesystem::path& output = m_draft.settings().output;
    if (output != m_refusedOutput) m_refusedOutput.clear();
    const bool isItsOwn = m_draft.editedJob() && m_draft.editedJob()->output == output;
    const std::vector<Remedy> remedies{
        {"useNewFolder", tr("Use a new folder"), [this] { m_draft.set(&jobs::JobSettings::output, {}); }},
        {"replaceResults", tr("Replace them…"), [this] { replaceResults(); }}};
    if (!m_refusedOutput.empty())
        m_outputNotice->say(Tone::Warning, tr("Not created: the output folder holds other results"),
                            m_otherWork, remedies);
    else if (!output.empty() && !isItsOwn && m_draft.outlook()->outputHoldsResults)
        m_outputNotice->say(Tone::Warning, tr("The output folder holds results already"),
                            tr("If they are of this very job, it goes on with what is left. Other work is "
                               "never replaced unless you say so."),
                            remedies);
    else
        m_outputNotice->hide();
}

bool NewJobPage::finishTyping() {
    if (QWidget* typing = QApplication::focusWidget()) {
        typing->clearFocus();
        typing->setFocus();
    }
    notice()->hide();
    if (const ValueEditor* editor = m_parameters->invalidEditor())
        notice()->say(Tone::Warning, tr("“%1” has no valid value").arg(editor->spec().label()),
                      tr("The form says what it takes."));
    else if (const QString reason = whyNotReady(); !reason.isEmpty())
        notice()->say(Tone::Warning, reason, {});
    return notice()->isHidden();
}

void NewJobPage::copyCommand() {
    if (!finishTyping()) return;
    const auto compose = [draft = m_draft.snapshot(), workflow = m_draft.workflowSource()](const Caller&) {
        return plan::shellCommandFor(draft.finished(), workflow,
                                     draft.inputs ? draft.inputs->batch : jobs::BatchInput(),
                                     draft.dataFolder);
    };
    m_copying.start(
        compose,
        [this](const std::string& command) {
            QApplication::clipboard()->setText(toQString(command));
            notice()->say(Tone::Success, tr("The command is copied. In a terminal, it runs this same job."),
                          {});
        },
        notice()->troubleHandler(tr("The command could not be made")));
}

void NewJobPage::toggleTrial() {
    if (m_draft.isTrying())
        m_draft.stopTrial();
    else if (finishTyping() && m_draft.inputs())
        m_draft.startTrial(notice()->troubleHandler(tr("The sample failed")));
}

void NewJobPage::replaceResults() {
    if (!finishTyping()) return;
    if (shell().dialogs().ask(tr("Replace the results in %1?").arg(displayPath(m_draft.settings().output)),
                              tr("They are deleted, and the new job starts. Your own files there stay."),
                              {tr("Replace")}))
        create(jobs::IfOutputExists::Overwrite);
}

void NewJobPage::create(jobs::IfOutputExists existing) {
    if (!finishTyping()) return;
    const auto submit = [draft = m_draft.snapshot(), edited = m_draft.editedJob(), existing] {
        jobs::JobStore store(draft.dataFolder);
        const auto queue = [&](const jobs::JobSettings& job, jobs::IfOutputExists choice) {
            return job.inputIsList ? jobs::submitBatchJob(store, draft.inputs->batch, job, choice)
                                   : jobs::submitJob(store, job, choice);
        };
        return edited ? jobs::replaceWaitingJob(store, edited->id, draft.finished(), existing, queue)
                      : queue(draft.finished(), existing);
    };
    m_isCreating = true;
    m_refusedOutput.clear();
    m_draft.stopTrial();
    runInBackground(
        this, submit,
        [this](const std::string& id) {
            m_isCreating = false;
            m_draft.beginNextJob();
            emit shell().jobRequested(id);
        },
        [this](const Trouble& trouble) { sayNotCreated(trouble); });
}

void NewJobPage::sayNotCreated(const Trouble& trouble) {
    m_isCreating = false;
    // The engine's remedy for other work is the command line's, for which the notice has buttons.
    const qsizetype remedy = trouble.message.lastIndexOf(" Choose another --output, or pass --overwrite");
    if (remedy >= 0 && !m_draft.settings().output.empty()) {
        m_refusedOutput = m_draft.settings().output;
        m_otherWork = trouble.message.left(remedy);
    } else {
        notice()->say(Tone::Danger,
                      m_draft.editedJob() ? tr("The job was not changed") : tr("The job was not created"),
                      trouble.message);
    }
    refresh();
}

}  // namespace framemill::ui

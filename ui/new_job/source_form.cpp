#include "ui/new_job/source_form.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QMenu>
#include <algorithm>

#include "engine/blocks/templates.h"
#include "engine/jobs/saved_workflows.h"
#include "engine/jobs/staging.h"
#include "engine/workflow/editing/json_values.h"
#include "ui/base/text.h"
#include "ui/forms/value_controls.h"
#include "ui/new_job/form_row.h"
#include "ui/new_job/job_draft.h"
#include "ui/shell/shell.h"
#include "ui/theme/icons.h"
#include "ui/widgets/actions.h"
#include "ui/workflows/workflow_words.h"

namespace fs = std::filesystem;

namespace framemill::ui {

SourceForm::SourceForm(Shell& shell, JobDraft& draft)
    : m_shell(shell),
      m_draft(draft),
      m_workflows(new QComboBox),
      m_input(new QLineEdit),
      m_workflowRow(makeWorkflowRow()),
      m_returnRow(makeReturnRow()),
      m_dataRow(makeDataRow()) {
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_workflowRow);
    layout->addWidget(m_returnRow);
    layout->addWidget(m_dataRow);
    connect(&draft, &JobDraft::changed, this, &SourceForm::refresh);
    connect(&shell, &Shell::workflowsChanged, this, &SourceForm::listWorkflows);
    fillWorkflows();
}

FormRow* SourceForm::makeWorkflowRow() {
    m_workflows->setObjectName("workflow");
    m_workflows->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_workflows->setMaxVisibleItems(20);
    ignoreWheelUnlessFocused(m_workflows);
    connect(m_workflows, &QComboBox::activated, this, [this](int index) {
        const std::string source = m_workflows->itemData(index).toByteArray().toStdString();
        if (!source.empty() && source != m_draft.workflowSource()) m_draft.loadWorkflow(source);
    });
    QAction* open = makeAction(this, {"chooseWorkflowFile", tr("Open a Workflow file…"), "file"},
                               [this] { chooseWorkflowFile(); });
    m_showWorkflow = makeAction(this, {"showWorkflow", tr("Show the Workflow's steps"), "workflow"}, [this] {
        emit m_shell.workflowRequested(m_draft.workflowTitle(), m_draft.settings().definition, "");
    });
    return new FormRow(tr("Workflow"), {m_workflows, new ActionButton(open, ButtonLook::IconOnly),
                                        new ActionButton(m_showWorkflow, ButtonLook::IconOnly)});
}

FormRow* SourceForm::makeReturnRow() {
    QAction* back = makeAction(this, {"returnToWorkflow", tr("Go back to it"), "undo"},
                               [this] { m_draft.returnToLeftWorkflow(); });
    return new FormRow(tr("Left behind"), {new ActionButton(back)});
}

FormRow* SourceForm::makeDataRow() {
    m_input->setObjectName("input");
    // It would insert a dropped folder's address as text. The window takes the folder instead.
    m_input->setAcceptDrops(false);
    connect(m_input, &QLineEdit::editingFinished, this, &SourceForm::takeTypedInput);
    m_chooseFolder = makeAction(this, {"chooseInputFolder", tr("Choose a folder…"), "folder"}, [this] {
        if (const auto folder =
                m_shell.dialogs().chooseFolder(tr("Folder of images or videos"), m_draft.settings().input))
            m_draft.setInput(*folder);
    });
    auto* menu = new QMenu(this);
    menu->addAction(makeAction(this, {"chooseInputFile", tr("Choose one image or video…"), "image"}, [this] {
        if (const auto file = m_shell.dialogs().chooseFile(tr("Image or video"), tr("All files (*)"),
                                                           m_draft.settings().input))
            m_draft.setInput(*file);
    }));
    m_batches = menu->addMenu(iconOf("data"), tr("Batch of Data Staging"));
    m_batches->setObjectName("batches");

    QAction* more = makeAction(this, {"moreInputs", tr("Choose a file or a batch"), "more"}, [this, menu] {
        menu->popup(m_input->mapToGlobal(m_input->rect().bottomLeft()));
    });
    return new FormRow(tr("Data"), {m_input, new ActionButton(m_chooseFolder, ButtonLook::IconOnly),
                                    new ActionButton(more, ButtonLook::IconOnly)});
}

void SourceForm::showEvent(QShowEvent*) {
    listWorkflows();
    listBatches();
}

void SourceForm::listWorkflows() {
    const auto take = [this](std::vector<std::string> names) {
        m_saved = std::move(names);
        fillWorkflows();
    };
    m_listingWorkflows.start(
        [folder = m_shell.dataFolder()](const Caller&) {
            std::vector<std::string> names;
            for (jobs::SavedWorkflow& saved : jobs::savedWorkflows(folder))
                names.push_back(std::move(saved.name));
            return names;
        },
        take, [take](const Trouble&) { take({}); });
}

void SourceForm::listBatches() {
    const auto list = [folder = m_shell.dataFolder()](const Caller&) {
        jobs::JobStore store(folder);
        std::vector<jobs::Batch> batches = jobs::listBatches(store);
        std::erase_if(batches, std::mem_fn(&jobs::Batch::isOutput));
        return batches;
    };
    const auto take = [this](const std::vector<jobs::Batch>& batches) {
        m_batches->clear();
        for (const jobs::Batch& batch : batches)
            m_batches->addAction(withoutMnemonic(toQString(batch.id)), this,
                                 [this, id = batch.id] { m_draft.setBatch(id); });
        if (batches.empty()) m_batches->addAction(tr("Nothing is staged yet"))->setEnabled(false);
    };
    m_listingBatches.start(list, take, [take](const Trouble&) { take({}); });
}

void SourceForm::chooseWorkflowFile() {
    if (const auto file = m_shell.dialogs().chooseFile(tr("Workflow"), tr("Workflows (*.json)")))
        m_draft.loadWorkflow(*file);
}

void SourceForm::takeTypedInput() {
    if (!m_input->isModified()) return;
    m_input->setModified(false);
    m_draft.setInput(m_input->text().isEmpty() ? fs::path() : toPath("~") / toPath(m_input->text()));
}

void SourceForm::refresh() {
    const QByteArray source = QByteArray::fromStdString(m_draft.workflowSource());
    const bool isShown = m_workflows->currentData().toByteArray() == source &&
                         (!source.isEmpty() || m_workflows->currentText() == m_draft.workflowTitle());
    if (!isShown) fillWorkflows();
    disableBecause(m_showWorkflow,
                   m_draft.settings().definition.empty() ? tr("Choose a Workflow first.") : "");
    showWorkflowNote();
    const QString left = m_draft.leftWorkflowTitle();
    m_returnRow->setHidden(left.isEmpty());
    m_returnRow->setNote(tr("“%1”, with what you drew and set for it.").arg(left));

    const QString input = displayPath(m_draft.settings().input);
    if (!m_input->isModified() && m_input->text() != input) m_input->setText(input);
    m_input->setPlaceholderText(m_draft.batchId().empty() ? tr("Folder or file")
                                                          : tr("Batch %1").arg(toQString(m_draft.batchId())));
    showDataNote();
}

void SourceForm::fillWorkflows() {
    const auto add = [this](const QString& title, std::string_view source) {
        m_workflows->addItem(title, QByteArray(source.data(), qsizetype(source.size())));
    };
    m_workflows->clear();
    for (const std::string& name : m_saved) add(toQString(name), name);
    if (!m_saved.empty()) m_workflows->insertSeparator(m_workflows->count());
    // A saved Workflow hides the template of its name.
    for (const TemplateWords& offered : WorkflowWords::templates())
        if (std::ranges::count(m_saved, offered.name) == 0) add(offered.title, offered.name);

    const QByteArray source = QByteArray::fromStdString(m_draft.workflowSource());
    if (source.isEmpty() || m_workflows->findData(source) < 0) {
        m_workflows->insertItem(0, m_draft.workflowTitle(), source);
        m_workflows->insertSeparator(1);
    }
    m_workflows->setCurrentIndex(source.isEmpty() ? 0 : m_workflows->findData(source));
}

void SourceForm::showWorkflowNote() {
    const std::string description = textMember(m_draft.outline().definition(), "description");
    QString note = toQString(description).left(300);
    for (const TemplateWords& words : WorkflowWords::templates())
        if (blocks::findTemplate(words.name)->description() == description) note = words.description;
    m_workflowRow->setNote(note);
}

void SourceForm::showDataNote() {
    const plan::DraftInputs* inputs = m_draft.inputs();
    if (!m_draft.inputError().isEmpty()) return m_dataRow->setNote(tr("Nothing to process."), Token::Danger);
    if (!m_draft.hasInput()) return m_dataRow->setNote(tr("You can also drop it on the window."));
    if (!inputs)
        return m_dataRow->setNote(m_draft.listedFiles() == 0
                                      ? tr("Looking for images and videos…")
                                      : tr("Reading %Ln file(s)…", nullptr, pluralOf(m_draft.listedFiles())));
    const plan::InputSurvey& survey = inputs->survey;
    QStringList parts;
    if (inputs->images > 0) parts << tr("%Ln image(s)", nullptr, pluralOf(inputs->images));
    if (inputs->videos > 0) parts << tr("%Ln video(s)", nullptr, pluralOf(inputs->videos));
    // It changes what is counted, and its control may be scrolled out of sight.
    if (const double fps = m_draft.settings().maxVideoFps; fps > 0 && inputs->videos > 0)
        parts.back() = tr("%1 at %L2 FPS").arg(parts.back()).arg(fps);
    parts << bytesText(inputs->bytes);
    if (survey.skipped > 0) parts << tr("%Ln other file(s) skipped", nullptr, pluralOf(survey.skipped));
    if (!survey.unreadable.empty())
        parts << tr("%Ln unreadable", nullptr, pluralOf(std::ssize(survey.unreadable)));
    m_dataRow->setNote(parts.join(" · "), survey.unreadable.empty() ? Token::Muted : Token::Warning);
}

}  // namespace framemill::ui

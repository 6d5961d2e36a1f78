#include "ui/workflows/workflows_page.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QShowEvent>
#include <algorithm>

#include "engine/base/os/file.h"
#include "engine/base/text_file.h"
#include "engine/blocks/blocks.h"
#include "ui/base/messages.h"
#include "ui/base/text.h"
#include "ui/widgets/actions.h"
#include "ui/widgets/containers.h"
#include "ui/widgets/notice.h"
#include "ui/workflows/workflow_editor.h"
#include "ui/workflows/workflow_shelf.h"

namespace framemill::ui {
namespace {

using Home = WorkflowDocument::Home;

/// Far more than any Workflow has. A job's results are JSON too, and may be dropped here by mistake.
constexpr int64_t largestImport = 2 << 20;

bool needsSaving(const WorkflowDocument& document) {
    return document.isModified() || document.home() == Home::Unsaved;
}

/// Roboflow serves a definition on one line.
std::string readable(const std::string& text) try {
    return std::ranges::count(text, '\n') > 1 ? text : WorkflowDraft(blocks::builtInBlocks(), text).text();
} catch (const Error&) {
    return text;
}

/// What saving a document does, on any thread.
struct Saving {
    std::filesystem::path dataFolder;
    std::string name;
    /// Empty if it has not been saved before.
    std::string oldName;
    std::string oldText;
    std::string text;

    Saving(const Shell& shell, const WorkflowShelf& shelf, const WorkflowDocument& document)
        : dataFolder(shell.dataFolder()),
          name(shelf.nameToSave(document)),
          oldName(document.home() == Home::Saved ? document.storedName() : ""),
          oldText(document.storedText()),
          text(document.text()) {}

    /// Gives the name that it got. A file that something else has changed meanwhile stays as it is.
    std::string operator()() const {
        std::vector<std::string> taken;
        bool isChangedOutside = false;
        for (const jobs::SavedWorkflow& saved : jobs::savedWorkflows(dataFolder)) {
            taken.push_back(saved.name);
            isChangedOutside |=
                saved.name == oldName && saved.definition != oldText && saved.definition != text;
        }
        std::string given = isChangedOutside ? jobs::freeWorkflowName(name, taken) : name;
        jobs::saveWorkflow(dataFolder, given, text, given == oldName);
        if (!oldName.empty() && given != oldName && !isChangedOutside)
            jobs::deleteWorkflow(dataFolder, oldName);
        return given;
    }
};

/// A button that opens a menu of the actions.
ActionButton* menuButton(QWidget* owner, const ActionSpec& spec, const QList<QAction*>& actions,
                         ButtonLook look) {
    auto* menu = new QMenu(owner);
    menu->addActions(actions);
    menu->setToolTipsVisible(true);
    auto* button = new ActionButton(makeAction(owner, spec, [] {}), look);
    QObject::connect(button, &QPushButton::clicked, menu,
                     [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
    return button;
}

}  // namespace

WorkflowsPage::WorkflowsPage(Shell& shell)
    : Page(shell, tr("Workflows")),
      m_shelf(new WorkflowShelf),
      m_list(new GroupedList("workflowList", tr("Workflows"))),
      m_editor(new WorkflowEditor(shell)) {
    addCommands();
    Card* listCard = Card::around(m_list);
    listCard->setFixedWidth(scaled(196));
    auto* editorCard = new Card;
    editorCard->body()->setContentsMargins(1, 1, 1, cornerRadius);
    editorCard->body()->setSpacing(0);
    editorCard->body()->addWidget(m_editor);
    auto* columns = new QHBoxLayout;
    columns->setSpacing(spacing::medium);
    columns->addWidget(listCard);
    columns->addWidget(editorCard, 1);
    body()->addLayout(columns, 1);
    addMoreMenu();
    // After the editor, so that the documents outlive it.
    m_shelf->setParent(this);

    connect(m_shelf, &WorkflowShelf::changed, this, &WorkflowsPage::followShelf);
    connect(m_list, &GroupedList::keyChosen, this, [this](const QString& key) { open(m_shelf->find(key)); });
    connect(&shell, &Shell::workflowsChanged, this, &WorkflowsPage::listSaved);
    open(m_shelf->find("template:sahi"));
}

void WorkflowsPage::addCommands() {
    m_leave = makeAction(this, {"leaveWorkflow", tr("Back to the job"), "back"}, [this] { leave(); });
    m_leave->setVisible(false);
    besideTitle()->addWidget(new ActionButton(m_leave, ButtonLook::Flat));

    QAction* blank = makeAction(this, {"newWorkflow", tr("Empty Workflow"), "plus"}, [this] {
        open(m_shelf->addUnsaved(tr("Untitled"), WorkflowDraft(blocks::builtInBlocks()).text()));
    });
    QAction* fromFile =
        makeAction(this, {"importFile", tr("Import a JSON file…"), "file", QKeySequence::Open}, [this] {
            if (const auto file =
                    shell().dialogs().chooseFile(tr("Import a Workflow"), tr("Workflows (*.json)")))
                importFile(*file);
        });
    QAction* paste = makeAction(
        this, {"importClipboard", tr("Paste JSON from Roboflow"), "copy", QKeySequence::Paste}, [this] {
            import(tr("Pasted Workflow"),
                   [text = QGuiApplication::clipboard()->text()] { return text.toStdString(); });
        });
    m_save = makeAction(this, {"saveWorkflow", tr("Save"), {}, QKeySequence::Save}, [this] { save(); });
    m_createJob =
        makeAction(this, {"useWorkflow", {}, "play", Qt::CTRL | Qt::Key_Return}, [this] { createJob(); });
    buttons()->addWidget(menuButton(this, {"addWorkflow", tr("Import or create"), "chevron-down"},
                                    {fromFile, paste, blank}, ButtonLook::Normal));
    buttons()->addWidget(new ActionButton(m_save));
    buttons()->addWidget(new ActionButton(m_createJob, ButtonLook::Primary));
}

void WorkflowsPage::addMoreMenu() {
    QAction* duplicate = makeAction(this, {"duplicateWorkflow", tr("Duplicate"), "copy"}, [this] {
        open(m_shelf->addUnsaved(tr("%1 (my copy)").arg(m_current->title()), m_current->text()));
    });
    QAction* write =
        makeAction(this, {"exportWorkflow", tr("Export as JSON…"), "export", Qt::CTRL | Qt::Key_E},
                   [this] { exportCurrent(); });
    m_revert = makeAction(this, {"revertWorkflow", tr("Discard changes"), "restart"},
                          [this] { m_current->revert(); });
    m_delete = makeAction(this, {"deleteWorkflow", tr("Delete…"), "delete"}, [this] { deleteCurrent(); });
    m_editor->toolBar()->addWidget(menuButton(this, {"moreCommands", tr("More"), "more"},
                                              {duplicate, write, m_revert, m_delete}, ButtonLook::IconOnly));
}

void WorkflowsPage::showDefinition(const QString& title, const std::string& definition,
                                   const std::string& step) {
    const QPointer<WorkflowDocument> earlier =
        std::exchange(m_guest, m_shelf->addUnsaved(title, readable(definition)));
    m_guestDefinition = definition;
    m_guestText = m_guest->text();
    open(m_guest);
    if (earlier && earlier->home() == Home::Unsaved && !earlier->isModified()) m_shelf->remove(earlier);
    m_editor->select({Problem::Place::Step, step});
    m_leave->setVisible(true);
}

void WorkflowsPage::goBack() {
    if (!m_editor->goBack(!m_leave->isVisible())) leave();
}

void WorkflowsPage::leave() {
    m_editor->finishTyping();
    const bool bringsChanges = m_leave->isVisible() && m_guest && m_guest->text() != m_guestText;
    emit shell().backRequested();
    if (bringsChanges) emit shell().workflowEdited(m_guestDefinition, m_guest -> text());
}

bool WorkflowsPage::takeDropped(const std::filesystem::path& path) {
    if (fromPath(path.extension()).toLower() != ".json") return false;
    importFile(path);
    return true;
}

bool WorkflowsPage::mayClose() {
    m_editor->finishTyping();
    std::vector<WorkflowDocument*> modified = m_shelf->documents();
    std::erase_if(modified, [this](const WorkflowDocument* document) {
        return document == m_guest ? !document->isModified() : !needsSaving(*document);
    });
    if (modified.empty()) return true;
    QStringList titles;
    for (const WorkflowDocument* document : modified) titles << document->title();
    const std::optional<int> answer =
        shell().dialogs().ask(tr("Save the changes to %Ln Workflow(s)?", nullptr, int(modified.size())),
                              titles.join('\n'), {tr("Save"), tr("Discard")});
    if (answer != 0) return answer.has_value();
    // The window has to know at once whether it may close.
    try {
        for (WorkflowDocument* document : modified) {
            const Saving saving(shell(), *m_shelf, *document);
            m_shelf->markSaved(document, saving(), saving.text);
        }
    } catch (const std::exception& error) {
        notice()->say(Tone::Danger, tr("The Workflow could not be saved"), toQString(error.what()));
        return isVisible() ? false
                           : shell()
                                 .dialogs()
                                 .ask(tr("The Workflow could not be saved"),
                                      translatedMessage(toQString(error.what())), {tr("Discard")})
                                 .has_value();
    }
    emit shell().workflowsChanged();
    return true;
}

void WorkflowsPage::showEvent(QShowEvent*) {
    listSaved();
    m_editor->review();
}

void WorkflowsPage::hideEvent(QHideEvent* event) {
    if (!event->spontaneous()) m_leave->setVisible(false);
}

void WorkflowsPage::listSaved() {
    // A listing that sees a file before its document is marked as saved would show it twice.
    if (m_isSaving) return;
    m_listing.start([folder = shell().dataFolder()](const Caller&) { return jobs::savedWorkflows(folder); },
                    [this](const std::vector<jobs::SavedWorkflow>& saved) { m_shelf->setSaved(saved); },
                    notice()->troubleHandler(tr("Your Workflows could not be listed")));
}

void WorkflowsPage::open(WorkflowDocument* document) {
    if (m_current) m_editor->finishTyping();
    m_current = document;
    m_editor->setDocument(document);
    followShelf();
}

void WorkflowsPage::followShelf() {
    if (std::ranges::count(m_shelf->documents(), m_current) == 0) return open(m_shelf->documents().front());
    m_list->setRows(m_shelf->rows());
    m_list->setCurrentKey(WorkflowShelf::keyOf(*m_current));
    const bool isTemplate = m_current->home() == Home::Template;
    const QString unchanged = tr("Nothing has changed.");
    const QString busy = m_isSaving ? tr("It is being saved.") : QString();
    m_save->setText(isTemplate ? tr("Save a copy") : tr("Save"));
    disableBecause(m_save, needsSaving(*m_current) || isTemplate ? busy : unchanged);
    m_createJob->setText(needsSaving(*m_current) ? tr("Save and create a job") : tr("New Batch Job"));
    disableBecause(m_createJob, m_current->draft() ? busy : tr("Fix the JSON first."));
    disableBecause(m_revert, m_current->isModified() ? QString() : unchanged);
    disableBecause(m_delete, isTemplate ? tr("A template cannot be deleted.") : busy);
}

void WorkflowsPage::importFile(const std::filesystem::path& file) {
    import(fromPath(file.stem()), [file] {
        if (sizeOfFile(file) > largestImport)
            throw Refusal(
                tr("This file is too large to be a Workflow. Choose the JSON from Roboflow's editor.")
                    .toStdString());
        return readTextFile(file);
    });
}

void WorkflowsPage::import(const QString& name, std::function<std::string()> read) {
    runInBackground(
        this,
        [read = std::move(read)] {
            const std::string text = read();
            return std::pair(WorkflowDraft(blocks::builtInBlocks(), text).givenName(), readable(text));
        },
        [this, name](const std::pair<std::string, std::string>& found) {
            notice()->hide();
            open(m_shelf->addUnsaved(found.first.empty() ? name : toQString(found.first), found.second));
            save();
        },
        [this](const Trouble& trouble) {
            notice()->say(Tone::Danger, tr("This is not a Workflow"),
                          tr("In Roboflow, open the Workflow's JSON editor and copy all of it.") + '\n' +
                              trouble.message);
        });
}

void WorkflowsPage::save(const std::function<void(const WorkflowDocument&)>& then) {
    if (m_isSaving) return;
    m_editor->finishTyping();
    const Saving saving(shell(), *m_shelf, *m_current);
    const auto end = [this] {
        m_isSaving = false;
        followShelf();
        emit shell().workflowsChanged();
    };
    m_isSaving = true;
    m_listing.cancel();
    followShelf();
    runInBackground(
        this, saving,
        [this, end, then, saving, document = QPointer(m_current)](const std::string& name) {
            if (document) m_shelf->markSaved(document, name, saving.text);
            if (name != saving.name)
                notice()->say(
                    Tone::Warning, tr("Saved as “%1”").arg(toQString(name)),
                    tr("Something else has changed “%1” since you opened it. Both versions are kept.")
                        .arg(toQString(saving.oldName)));
            end();
            if (document && then) then(*document);
        },
        [this, end](const Trouble& trouble) {
            notice()->say(Tone::Danger, tr("The Workflow could not be saved"), trouble.message,
                          {{"exportInstead", tr("Export as JSON…"), [this] { exportCurrent(); }}});
            end();
        });
}

void WorkflowsPage::exportCurrent() {
    m_editor->finishTyping();
    const std::string text = m_current->text();
    const auto file = shell().dialogs().chooseSaveFile(
        tr("Export the Workflow"), tr("Workflows (*.json)"),
        jobs::freeWorkflowName(m_current->title().toStdString(), {}) + ".json");
    if (!file) return;
    runInBackground(
        this, [file, text] { replaceFile(*file, text); },
        [this, file] { notice()->say(Tone::Success, {}, tr("Exported to %1.").arg(displayPath(*file))); },
        notice()->troubleHandler(tr("The Workflow could not be exported")));
}

void WorkflowsPage::deleteCurrent() {
    const QPointer<WorkflowDocument> document = m_current;
    const bool isAgreed = shell()
                              .dialogs()
                              .ask(tr("Delete the Workflow “%1”?").arg(document->title()),
                                   tr("Jobs that were made from it keep their own copies."), {tr("Delete")})
                              .has_value();
    if (!isAgreed || !document) return;
    if (document->home() == Home::Unsaved) return m_shelf->remove(document);
    runInBackground(
        this,
        [folder = shell().dataFolder(), name = document->storedName()] {
            jobs::deleteWorkflow(folder, name);
        },
        [this, document] {
            if (document) m_shelf->remove(document);
            emit shell().workflowsChanged();
        },
        notice()->troubleHandler(tr("The Workflow could not be deleted")));
}

void WorkflowsPage::createJob() {
    m_editor->finishTyping();
    const auto request = [this](const WorkflowDocument& document) {
        emit shell().newJobRequested({.workflow = document.storedName()});
    };
    needsSaving(*m_current) ? save(request) : request(*m_current);
}

}  // namespace framemill::ui

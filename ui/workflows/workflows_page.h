#pragma once

#include <QPointer>
#include <functional>

#include "ui/base/background.h"
#include "ui/shell/page.h"

namespace framemill::ui {

class GroupedList;
class WorkflowDocument;
class WorkflowEditor;
class WorkflowShelf;

/// The templates and the user's own Workflows, and an editor for whichever is chosen.
class WorkflowsPage : public Page {
    Q_OBJECT
public:
    explicit WorkflowsPage(Shell& shell);

    /// Shows a copy of a job's definition, with `step` selected if it is not empty.
    void showDefinition(const QString& title, const std::string& definition, const std::string& step);

    void goBack() override;
    bool takeDropped(const std::filesystem::path& path) override;
    bool mayClose() override;

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    void addCommands();
    void leave();
    void addMoreMenu();
    void listSaved();
    void open(WorkflowDocument* document);
    void followShelf();

    /// `read` gives the text, on another thread.
    void import(const QString& name, std::function<std::string()> read);
    void importFile(const std::filesystem::path& file);
    /// `then` follows once it is saved.
    void save(const std::function<void(const WorkflowDocument&)>& then = {});
    void exportCurrent();
    void deleteCurrent();
    void createJob();

    WorkflowShelf* m_shelf;
    GroupedList* m_list;
    WorkflowEditor* m_editor;
    WorkflowDocument* m_current = nullptr;
    /// The definition of a job, which is dropped for the next unless it was changed.
    QPointer<WorkflowDocument> m_guest;
    /// As the job has it, and as the editor first showed it.
    std::string m_guestDefinition, m_guestText;
    QAction* m_leave = nullptr;
    QAction* m_save = nullptr;
    QAction* m_createJob = nullptr;
    QAction* m_revert = nullptr;
    QAction* m_delete = nullptr;
    bool m_isSaving = false;
    BackgroundTask m_listing;
};

}  // namespace framemill::ui

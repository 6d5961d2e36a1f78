#pragma once

#include <QWidget>
#include <string>
#include <vector>

#include "ui/base/background.h"

class QComboBox;
class QLineEdit;
class QMenu;

namespace framemill::ui {

class FormRow;
class JobDraft;
class Shell;

/// Which Workflow a job runs, and on what.
class SourceForm : public QWidget {
    Q_OBJECT
public:
    SourceForm(Shell& shell, JobDraft& draft);

    QAction* chooseFolderAction() const { return m_chooseFolder; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    FormRow* makeWorkflowRow();
    FormRow* makeReturnRow();
    FormRow* makeDataRow();
    void listWorkflows();
    void listBatches();
    void chooseWorkflowFile();
    void takeTypedInput();
    void refresh();
    void fillWorkflows();
    void showWorkflowNote();
    void showDataNote();

    Shell& m_shell;
    JobDraft& m_draft;
    std::vector<std::string> m_saved;
    QComboBox* m_workflows;
    QLineEdit* m_input;
    QMenu* m_batches = nullptr;
    QAction* m_chooseFolder = nullptr;
    QAction* m_showWorkflow = nullptr;
    FormRow* m_workflowRow;
    FormRow* m_returnRow;
    FormRow* m_dataRow;
    BackgroundTask m_listingWorkflows, m_listingBatches;
};

}  // namespace framemill::ui

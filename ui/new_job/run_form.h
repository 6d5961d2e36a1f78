#pragma once

#include <QWidget>
#include <map>

#include "ui/forms/job_controls.h"

class QLineEdit;

namespace framemill::ui {

class Disclosure;
class FormRow;
class JobDraft;
class Shell;

/// Where a job runs, what it keeps, and its advanced options.
class RunForm : public QWidget {
    Q_OBJECT
public:
    RunForm(Shell& shell, JobDraft& draft);

private:
    QWidget* makeRow(const jobs::JobOption::Member& member);
    FormRow* makeOutputRow();
    QLayout* makeSavingRows();
    void take(jobs::JobSettings settings);

    void refresh();
    bool isInView(const jobs::JobOption& option) const;
    void setNote(const jobs::JobOption::Member& member, const QString& text);
    void showMachine();
    void showOutput();
    void showAdvanced();

    Shell& m_shell;
    JobDraft& m_draft;
    bool m_hasSlurm;
    JobControls m_controls;
    /// A FormRow, or else the control itself.
    std::map<const jobs::JobOption*, QWidget*> m_rows;
    Disclosure* m_advanced;
    QLineEdit* m_output = nullptr;
};

}  // namespace framemill::ui

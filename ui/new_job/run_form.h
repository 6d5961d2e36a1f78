#pragma once

#include <QWidget>

#include "engine/jobs/job_settings.h"

class QCheckBox;
class QComboBox;
class QDoubleSpinBox;
class QLineEdit;
class QRadioButton;
class QSpinBox;

namespace framemill::ui {

class FormRow;
class JobDraft;
class Shell;

/// Where a job runs, what it keeps, and its advanced options.
class RunForm : public QWidget {
    Q_OBJECT
public:
    RunForm(Shell& shell, JobDraft& draft);

private:
    FormRow* makeMachineRow();
    FormRow* makeNameRow();
    FormRow* makeOutputRow();
    QWidget* makeSavingRows();
    QWidget* makeAdvancedRows();
    QCheckBox* makeCheckBox(const char* name, const QString& text, bool jobs::JobSettings::* setting);
    void takeFps(const QString& text);

    void refresh();
    void showMachine();
    void showOutput();
    void showAdvanced();
    void showFps();

    Shell& m_shell;
    JobDraft& m_draft;
    QRadioButton *m_cpu = nullptr, *m_gpu = nullptr;
    QLineEdit *m_name = nullptr, *m_output = nullptr;
    QComboBox *m_format = nullptr, *m_imageFormat = nullptr, *m_fps = nullptr;
    QCheckBox *m_saveImages = nullptr, *m_saveVideo = nullptr, *m_allowNetwork = nullptr;
    QDoubleSpinBox* m_timeout = nullptr;
    QSpinBox* m_workers = nullptr;
    FormRow *m_machineRow = nullptr, *m_formatRow = nullptr;
    FormRow *m_timeoutRow = nullptr, *m_fpsRow = nullptr, *m_workersRow = nullptr;
};

}  // namespace framemill::ui

#pragma once

#include <QTabWidget>
#include <optional>
#include <vector>

#include "ui/jobs/job_details.h"

class QPlainTextEdit;
class QStackedWidget;
class QTreeWidget;

namespace framemill::ui {

class JobCommands;
class Shell;

/// A job's failures by cause, its log and its settings.
class JobRecords : public QTabWidget {
    Q_OBJECT
public:
    JobRecords(Shell& shell, JobCommands& commands);

    void showDetails(const JobDetails& details);
    /// For another job.
    void forget();
    int64_t lastLogId() const { return m_lastLogId; }

private:
    QWidget* makeFailuresTab(JobCommands& commands);
    void showFailures(const JobDetails& details);
    void refreshActions();
    void appendLogs(const std::vector<jobs::LogRecord>& records);
    void showSettings(const JobDetails& details);

    Shell& m_shell;
    jobs::JobSummary m_job;
    jobs::JobSettings m_settings;
    QStackedWidget* m_failureViews;
    QTreeWidget* m_failures;
    QAction* m_showFile = nullptr;
    QAction* m_retry = nullptr;
    QPlainTextEdit* m_log;
    QTreeWidget* m_facts;
    /// What the failures on show were read for, so that the same are not rebuilt under the user's hand.
    std::optional<std::pair<int64_t, int64_t>> m_failuresShown;
    int64_t m_lastLogId = 0;
};

}  // namespace framemill::ui

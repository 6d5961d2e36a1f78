#pragma once

#include <QObject>
#include <functional>
#include <optional>

#include "engine/jobs/jobs.h"

class QAction;

namespace framemill::ui {

class Notice;
class Shell;

/// What can be done to one job, for the list and for the job's own page. Each action is visible only in the
/// states that it applies to. A command that fails says so in `notice`.
class JobCommands : public QObject {
    Q_OBJECT
public:
    JobCommands(QWidget* owner, Shell& shell, Notice* notice);

    /// Null for none.
    void setJob(const jobs::JobSummary* job);
    /// The one that the job's state most calls for.
    QAction* mainActionFor(const jobs::JobSummary& job) const;

    /// Resumes or restarts it, whichever its state allows.
    void goOn(const jobs::JobOverrides& overrides = {});
    /// The same, once its results have been copied to `folder`.
    void goOnIn(const std::filesystem::path& folder);
    void retryFailures();
    /// Discards its results, if the user agrees, and runs it from the beginning.
    void startAfresh(const jobs::JobOverrides& overrides);

    QAction* const pause;
    QAction* const resume;
    QAction* const abort;
    /// Emits restartWanted().
    QAction* const restart;
    QAction* const viewResults;
    QAction* const showOutput;
    QAction* const rename;
    QAction* const edit;
    QAction* const duplicate;
    QAction* const remove;

signals:
    void restartWanted();
    /// A command has ended, well or not.
    void finished();

private:
    using Command = std::function<void(jobs::JobStore&, const std::string& id)>;

    void run(const QString& failureHeading, const Command& command);
    void askForName();
    void openInForm(bool replacesJob);
    void removeIfConfirmed();

    Shell& m_shell;
    Notice* m_notice;
    std::optional<jobs::JobSummary> m_job;
};

/// In whole hundredths of an hour, as the form shows it; 0, for no limit, if the job has no rate yet.
double proposedTimeoutSeconds(const jobs::JobSummary& job);

}  // namespace framemill::ui

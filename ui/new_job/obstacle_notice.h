#pragma once

#include <QWidget>
#include <string>
#include <vector>

#include "ui/base/background.h"

class QProgressBar;

namespace framemill::plan {
struct MissingModel;
struct UnknownClass;
}  // namespace framemill::plan

namespace framemill::inline workflow {
struct Problem;
}

namespace framemill::models {
struct RemoteModel;
}

namespace framemill::ui {

class JobDraft;
class Notice;
class Shell;

/// What keeps the drafted job from starting or from finding a class, with the remedy. Hidden while nothing
/// does.
class ObstacleNotice : public QWidget {
    Q_OBJECT
public:
    ObstacleNotice(Shell& shell, JobDraft& draft);

private:
    void refresh();
    void sayUnallowedCode();
    void sayMissing(const plan::MissingModel& model);
    void sayProblems(const std::vector<Problem>& problems);
    void sayUnknownClasses(const std::vector<plan::UnknownClass>& classes);
    void respell(const plan::UnknownClass& unknown);
    void locate(const std::string& modelId);
    void download(const models::RemoteModel& model);

    Shell& m_shell;
    JobDraft& m_draft;
    Notice* m_notice;
    QProgressBar* m_progress;
    /// The model of the latest download, and why that failed, if it did.
    std::string m_downloadedId;
    QString m_downloadError;
    BackgroundTask m_downloading;
};

}  // namespace framemill::ui

#pragma once

#include <QTabBar>

#include "ui/shell/shell.h"

namespace framemill::ui {

/// Summary, Pictures, Review and Job, on each of the pages that show one of them.
class JobTabs : public QTabBar {
    Q_OBJECT
public:
    JobTabs();

    JobTab current() const { return JobTab(currentIndex()); }
    /// Does not emit chosen().
    void setCurrent(JobTab tab);

signals:
    void chosen(framemill::ui::JobTab tab);

private:
    bool m_isSetting = false;
};

/// A finished job opens on its answer, and any other on what it needs or does.
inline JobTab firstTabOf(const jobs::JobSummary& job) {
    return job.state == jobs::JobState::Done && job.rows > 0 ? JobTab::Summary : JobTab::Job;
}

}  // namespace framemill::ui

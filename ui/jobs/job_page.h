#pragma once

#include <QTimer>
#include <string>

#include "ui/base/background.h"
#include "ui/shell/page.h"

namespace framemill::ui {

class ActionButton;
class IconLabel;
class JobCommands;
class JobOverview;
class JobRecords;
class RestartForm;
class StopNotice;
struct JobDetails;

/// One job, live.
class JobPage : public Page {
    Q_OBJECT
public:
    explicit JobPage(Shell& shell);

    void showJob(const std::string& id);
    void goBack() override;

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void addButtons();
    void addTabs();
    void connectRestartForm();
    void followList();
    void showSummary(const jobs::JobSummary& job);
    void closeRestartForm();
    void refreshButtons();
    /// At once if no reading is under way or just over; otherwise after it.
    void readDetails();
    void showDetails(const JobDetails& details);

    JobCommands* m_commands;
    IconLabel* m_stateIcon;
    Label* m_state;
    QWidget* m_content;
    StopNotice* m_stopNotice;
    RestartForm* m_restartForm;
    JobOverview* m_overview;
    JobRecords* m_records;
    std::vector<std::pair<QAction*, ActionButton*>> m_buttons;

    jobs::JobSummary m_job;
    jobs::JobSettings m_settings;
    /// A job that was just created reaches the list a moment later.
    bool m_wasListed = false;
    bool m_isStale = false;
    QTimer m_rest;
    BackgroundTask m_reading;
};

}  // namespace framemill::ui

#pragma once

#include "ui/base/background.h"
#include "ui/shell/page.h"

class QLineEdit;
class QListView;
class QStackedWidget;
class QTabBar;

namespace framemill::ui {

class ActionButton;
class JobCommands;
class JobFilter;

/// All jobs, or a welcome while there are none.
class JobsPage : public Page {
    Q_OBJECT
public:
    explicit JobsPage(Shell& shell);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void makeList();
    void addViews();
    void refresh();
    void refreshAlert();
    void refreshQueue();
    void applyFilter();
    const jobs::JobSummary* currentJob() const;
    bool handleKey(const QKeyEvent& key);
    void showMenu(const QPoint& place);
    void moveJob(const std::string& id, const std::string& placeOf);
    void moveCurrentBy(int rows);
    void runExample();

    JobFilter* m_filter;
    JobCommands* m_commands;
    QLineEdit* m_search;
    QTabBar* m_tabs;
    QListView* m_list;
    QStackedWidget* m_views;
    /// Of a store that cannot be read, or a job that a crash has stopped.
    Notice* m_alert;
    ActionButton* m_newJob = nullptr;
    QAction* m_moveUp = nullptr;
    QAction* m_moveDown = nullptr;
    QAction* m_runExample = nullptr;
    BackgroundTask m_readingQueue;
};

}  // namespace framemill::ui

#pragma once

#include <QMainWindow>
#include <vector>

#include "ui/shell/shell.h"

class QStackedWidget;

namespace framemill::ui {

class Notice;
class Page;
class Sidebar;

/// The sidebar, the menus and one page at a time.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// In the order of the sidebar.
    enum class Section { Jobs, Workflows, Models, Staging, Settings };

    /// `shell` must outlive it.
    explicit MainWindow(Shell& shell);

    void showSection(Section section);
    Page* currentPage() const;
    /// Whether no page holds work that the user wants to keep; it may ask.
    bool mayClosePages();

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Makes the page if this is its first use, and puts it on top of the history.
    template <class SomePage>
    SomePage* open();
    void goBack();
    void showLatest();
    void followRequests();
    void addMenus();
    void reportProblem();
    void openDropped(const std::filesystem::path& path);
    Notice* pageNotice() const;
    /// Asks what should become of the jobs that are running. False if the user cancels.
    bool settleActiveJobs();

    Shell& m_shell;
    Sidebar* m_sidebar;
    QStackedWidget* m_pages;
    /// The page of a section, and those that were opened from it.
    std::vector<Page*> m_history;
};

}  // namespace framemill::ui

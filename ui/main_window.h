#pragma once

#include <QMainWindow>
#include <vector>

#include "ui/shell/shell.h"

class QScreen;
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

    /// Where it was when it was last closed, or else in the middle of `screen`, which it fits.
    void showOn(const QScreen& screen);
    void showSection(Section section);
    Page* currentPage() const;

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    /// Makes the page if this is its first use, and puts it on top of the history.
    template <class SomePage>
    SomePage* open();
    /// The sidebar and the menus, and no page yet.
    void makeContent();
    void followLanguage();
    /// Whether no page holds work that the user wants to keep; it may ask.
    bool mayClosePages();
    void goBack();
    void showLatest();
    void followRequests();
    void addMenus();
    void reportProblem();
    void openDropped(const std::filesystem::path& path);
    Notice* pageNotice() const;
    bool mayDropDrawing();
    /// Asks what should become of the jobs that are running. False if the user cancels.
    bool settleActiveJobs();

    Shell& m_shell;
    /// That of its words, as the preferences name it.
    QString m_language;
    Sidebar* m_sidebar = nullptr;
    QStackedWidget* m_pages = nullptr;
    /// The page of a section, and those that were opened from it.
    std::vector<Page*> m_history;
};

}  // namespace framemill::ui

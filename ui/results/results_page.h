#pragma once

#include <map>

#include "ui/objects/object_feed.h"
#include "ui/results/result_feed.h"
#include "ui/shell/page.h"

class QComboBox;
class QStackedWidget;
class QTabBar;

namespace framemill::ui {

class EmptyState;
class ExportPanel;
class ExportProgress;
class FilterPanel;
class JobTabs;
class ReviewView;
class SummaryView;
class ThumbnailGrid;
class Viewer;

/// What one job found, while it runs or afterwards: its summary, its pictures, their review, and export.
class ResultsPage : public Page {
    Q_OBJECT
public:
    explicit ResultsPage(Shell& shell);

    void showJob(const std::string& id, JobTab tab);
    const ResultFeed& feed() const { return *m_feed; }

    void goBack() override;
    bool mayClose() override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct WantedObject {
        std::string input;
        int row = 0;
        QRectF box;
    };

    void showWantedObject();
    void makeHeader();
    QWidget* makeSidePanel();
    QWidget* makeBrowser();
    void connectTabs();
    void showTab(JobTab tab);
    /// Leads to another tab, from which Esc comes back.
    void leadTo(JobTab tab);
    void followObjects();
    /// Of the current tab; null while it has nothing to show.
    QWidget* viewOfTab() const;
    void open(const ResultSource& source);
    void followJob();
    void followViewer();
    void setExporting(bool isExporting);
    void focusCurrentView();
    void locateInput();
    void locateResults();

    void refresh();
    void showSummary(const jobs::JobSummary* job, const results::Selection* selection);
    void showTrouble(const jobs::JobSummary* job, const results::Selection* selection);
    QString whyEmpty(const jobs::JobSummary* job) const;

    ResultFeed* m_feed;
    ObjectFeed* m_objects;
    /// The tabs that have led to the current one.
    std::vector<JobTab> m_trail;
    std::optional<WantedObject> m_wantedObject;
    /// The objects' revision when the pictures were last asked to follow.
    int64_t m_followedRevision = 0;
    /// By job, for as long as the window is open.
    std::map<std::string, ResultSource> m_located;
    /// The job when its rows were last asked for.
    jobs::JobSummary m_followed;
    bool m_isExporting = false;
    bool m_missesFiles = false;

    QAction* m_export = nullptr;
    QAction* m_failures = nullptr;
    QAction* m_locateInput;
    Label* m_summary;
    QComboBox* m_order;
    Notice* m_trouble;
    ExportProgress* m_progress;

    JobTabs* m_jobTabs;
    SummaryView* m_summaryView;
    ReviewView* m_review;
    QStackedWidget* m_views;
    EmptyState* m_empty;
    QWidget* m_browser = nullptr;
    ExportPanel* m_exportPanel;

    QTabBar* m_tabs;
    FilterPanel* m_filters;
    Viewer* m_viewer;
    ThumbnailGrid* m_grid;
    EmptyState* m_noMatch;
};

}  // namespace framemill::ui

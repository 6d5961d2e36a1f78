#pragma once

#include <functional>

#include "ui/base/background.h"
#include "ui/shell/page.h"
#include "ui/staging/batch_model.h"

class QStackedWidget;
class QTreeView;

namespace framemill::ui {

/// The batches of Data Staging: folders that were staged, and the results of jobs.
class StagingPage : public Page {
    Q_OBJECT
public:
    explicit StagingPage(Shell& shell);

    bool takeDropped(const std::filesystem::path& path) override;

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeList();
    void reload();
    void showBatches(const std::vector<jobs::Batch>& batches);
    void refreshActions();
    const BatchModel::Entry* current() const;
    /// Then reloads, and says `success` unless it is empty.
    void run(const QString& failureHeading, const std::function<void(jobs::JobStore&)>& command,
             const QString& success = {});
    void exportCurrent();
    void removeCurrent();

    BatchModel* m_batches;
    QTreeView* m_table;
    QStackedWidget* m_views;
    QAction* m_newJob = nullptr;
    QAction* m_keep = nullptr;
    QAction* m_export = nullptr;
    QAction* m_remove = nullptr;
    BackgroundTask m_loading;
};

}  // namespace framemill::ui

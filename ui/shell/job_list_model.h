#pragma once

#include <QAbstractListModel>
#include <filesystem>
#include <thread>
#include <vector>

#include "engine/jobs/job.h"

namespace framemill::jobs {
struct JobChanges;
}

namespace framemill::ui {

/// All jobs of the data folder, newest first, whoever started them. It follows the store from its own thread.
class JobListModel : public QAbstractListModel {
    Q_OBJECT
public:
    explicit JobListModel(const std::filesystem::path& dataFolder);

    int rowCount(const QModelIndex& parent = {}) const override;
    /// The display role is the job's title.
    QVariant data(const QModelIndex& index, int role) const override;

    const std::vector<jobs::JobSummary>& all() const { return m_jobs; }
    /// Null if there is no such job, or none yet. Valid until the event loop runs again.
    const jobs::JobSummary* find(const std::string& id) const;
    /// Whether the store has been read, or has failed to be.
    bool isLoaded() const { return m_isLoaded; }
    /// Why the store cannot be read; otherwise empty.
    const QString& error() const { return m_error; }

signals:
    /// After each batch of changes.
    void refreshed();

private:
    void apply(const jobs::JobChanges& changes);
    int rowOf(const std::string& id) const;

    std::vector<jobs::JobSummary> m_jobs;
    bool m_isLoaded = false;
    QString m_error;
    /// Last, so that it is joined before the rest is destroyed.
    std::jthread m_watcher;
};

/// The job's name, or its id if it has none.
QString titleOf(const jobs::JobSummary& job);

}  // namespace framemill::ui
